package sql

import (
	"strings"
	"testing"
)

var cases = []struct{ source, want string }{
	{"", ""},
	{"DROP TABLE users", "drop table users"},
	{"\ufeffdrop database if exists `Shop`;\r\n", "drop database Shop"},
	{`DROP MATERIALIZED VIEW public."Big View" CASCADE`, "drop view public.Big View"},
	{"TRUNCATE orders; truncate table only [dbo].[items]", "truncate table orders; truncate table dbo.items"},
	{"DELETE FROM orders", "delete table orders"},
	{"DELETE FROM orders WHERE id = 7", "delete table orders where"},
	{"DELETE o FROM orders o JOIN x ON x.id = o.id", "delete table orders"},
	{"UPDATE t SET a = (SELECT b FROM u WHERE u.id = t.id)", "update table t"},
	{"UPDATE t SET a = 'where'", "update table t"},
	{"DELETE FROM t -- WHERE id = 1", "delete table t"},
	{"DELETE FROM t WHERE 1=1", "delete table t"},
	{"DELETE FROM t WHERE (true) RETURNING id", "delete table t"},
	{"DELETE FROM t WHERE id = 1 OR 'a' = 'a'", "delete table t"},
	{"DELETE FROM t WHERE id = id AND 1 <> 0", "delete table t"},
	{"DELETE FROM t WHERE 1=1 AND id = 2", "delete table t where"},
	{"DELETE FROM t WHERE id IN (SELECT id FROM u)", "delete table t where"},
	{"SELECT count(*) FROM a; DROP TABLE a;", "select table a; drop table a"},
	{"SELECT id FROM log WHERE s LIKE 'DROP TABLE%; it''s' LIMIT 20", "select table log where"},
	{"SELECT 1 /* ; DROP TABLE a */ -- ; DROP TABLE b", "select"},
	{"SELECT * FROM t FOR UPDATE", "select table t"},
	{"INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1", "insert table t"},
	{"CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE)", "create table t"},
	{"GRANT DELETE, TRUNCATE ON t TO app", "grant"},
	{"WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone WHERE a", "delete table t; select table gone where"},
	{"WITH old AS (SELECT id FROM t WHERE a) DELETE FROM t", "delete table t"},
	{"EXPLAIN DELETE FROM t", "explain"},
	{"EXPLAIN (ANALYZE, BUFFERS) DELETE FROM t", "delete table t"},
	{"ALTER TABLE t DROP COLUMN IF EXISTS a, DROP b", "alter table t; drop column t.a; drop column t.b"},
	{"ALTER TABLE t DROP CONSTRAINT c, ALTER a DROP NOT NULL, ADD FOREIGN KEY (a) REFERENCES u ON DELETE CASCADE", "alter table t"},
	{"BEGIN; DROP TABLE t; COMMIT", "begin; drop table t; commit"},
	{"DO $$ BEGIN IF a THEN DROP TABLE t; END IF; EXECUTE 'TRUNCATE u'; END $$", "drop table t; truncate table u; do"},
	{"CREATE FUNCTION f() RETURNS void AS $b$ BEGIN SELECT 1; DELETE FROM t; END $b$ LANGUAGE plpgsql", "create function f"},
	{"CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; DELETE FROM u; END; DROP TABLE v", "create trigger g; drop table v"},
	{"CREATE PROCEDURE p() BEGIN IF a THEN SELECT 1; END IF; DELETE FROM u; END; DROP TABLE v", "create procedure p; drop table v"},
	{"IF OBJECT_ID('t') IS NOT NULL DROP TABLE t\nGO\nTRUNCATE TABLE u", "drop table t; truncate table u"},
	{"\\c shop\nDROP TABLE t", "drop table t"},
	{".mode csv\nDELETE FROM t", "delete table t"},
	// The dialects disagree on these.
	{`SELECT 'a\'; DROP TABLE t; --'`, "select; drop table t"},
	{`SELECT 'a\''; DROP TABLE t`, "select; drop table t"},
	{`INSERT INTO t VALUES ('it\'s')`, "insert table t"},
	{"/*!50000 DROP TABLE t */", "drop table t"},
	{"# it's old\nDROP TABLE t", "drop table t"},
	{"SELECT 1 /* /* */; DROP TABLE t; /* */ */", "select; drop table t"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		var got []string
		for _, query := range Parse(c.source) {
			line := strings.TrimSpace(query.Verb + " " + query.Object + " " + query.Name)
			if query.Where {
				line += " where"
			}
			got = append(got, line)
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.source, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, query := range Parse(source) {
			if query.Verb == "" || !strings.Contains(source, strings.TrimSuffix(query.Text, "…")) {
				t.Errorf("%+v is no statement of the source", query)
			}
		}
		if Parse("DROP TABLE first;\n" + source)[0].Name != "first" {
			t.Error("later text hid the first statement")
		}
	})
}
