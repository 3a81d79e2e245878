package packages

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/renameio/v2"
	"github.com/tidwall/gjson"

	"guard/ingest"
)

// exports reads local copies of OSV's export. An archive holds up to some hundred thousand
// records by id, so it is indexed by name once, in the background, and the index is kept on disk.
type exports struct {
	folder, cacheDir string

	mu      sync.Mutex
	indexes map[string]*exportIndex // by ecosystem
}

type exportIndex struct {
	// stamp tells one copy of an archive from the next.
	stamp [2]int64
	ready chan struct{}
	// places is sorted by name.
	places []place
	err    error
}

// place says where in an archive a record about a package is.
type place struct {
	Name   uint64
	Offset int64
	Size   uint64
	Method uint16
}

func newExports(opts Options) *exports {
	return &exports{folder: opts.OSVExport, cacheDir: opts.CacheDir, indexes: map[string]*exportIndex{}}
}

func (e *exports) archive(ecosystem string) string {
	return filepath.Join(e.folder, ecosystem, "all.zip")
}

func (e *exports) has(ecosystem string) bool {
	if e.folder == "" {
		return false
	}
	_, err := os.Stat(e.archive(ecosystem))
	return err == nil
}

func (e *exports) records(ctx context.Context, d ingest.Dependency, version string) (found []record, err error) {
	file, err := os.Open(e.archive(d.Ecosystem))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	index := e.index(d.Ecosystem, [2]int64{info.Size(), info.ModTime().UnixNano()})
	select {
	case <-index.ready:
	case <-ctx.Done():
		return nil, errors.New("OSV's export is still being indexed")
	}
	if index.err != nil {
		return nil, fmt.Errorf("%s: %w; download it again", file.Name(), index.err)
	}
	name := hashName(d.Name)
	at, _ := slices.BinarySearchFunc(index.places, name, func(p place, name uint64) int { return cmp.Compare(p.Name, name) })
	for ; at < len(index.places) && index.places[at].Name == name; at++ {
		document, err := parsed(index.places[at].read(file))
		if err != nil {
			return found, fmt.Errorf("%s: %w; download it again", file.Name(), err)
		}
		if affects(document, d, version) {
			found = append(found, readRecord(document))
		}
	}
	return found, nil
}

func (p place) read(archive io.ReaderAt) ([]byte, error) {
	var content io.Reader = io.NewSectionReader(archive, p.Offset, int64(min(p.Size, maxReplyBytes)))
	if p.Method == zip.Deflate {
		content = flate.NewReader(content)
	}
	return io.ReadAll(io.LimitReader(content, maxReplyBytes))
}

func hashName(name string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
}

// index returns the index of an archive's current copy, which may not be ready yet.
func (e *exports) index(ecosystem string, stamp [2]int64) *exportIndex {
	e.mu.Lock()
	defer e.mu.Unlock()
	if index := e.indexes[ecosystem]; index != nil && index.stamp == stamp {
		return index
	}
	index := &exportIndex{stamp: stamp, ready: make(chan struct{})}
	e.indexes[ecosystem] = index
	go func() {
		defer close(index.ready)
		saved := filepath.Join(e.cacheDir, "osv-"+ecosystem+".index")
		if e.cacheDir != "" && index.load(saved) {
			return
		}
		if index.places, index.err = findPlaces(e.archive(ecosystem), ecosystem); index.err == nil && e.cacheDir != "" {
			index.save(saved)
		}
	}()
	return index
}

func (x *exportIndex) header() []byte { return fmt.Appendf(nil, "1 %d\n", x.stamp) }

func (x *exportIndex) load(path string) bool {
	saved, _ := os.ReadFile(path) // An index that cannot be read is built again.
	saved, current := bytes.CutPrefix(saved, x.header())
	if !current {
		return false
	}
	x.places = make([]place, len(saved)/binary.Size(place{}))
	_, err := binary.Decode(saved, binary.LittleEndian, x.places)
	return err == nil
}

// save may fail, which only costs the next run its time.
func (x *exportIndex) save(path string) {
	if content, err := binary.Append(x.header(), binary.LittleEndian, x.places); err == nil {
		_ = renameio.WriteFile(path, content, 0o600)
	}
}

func findPlaces(path, ecosystem string) (places []place, err error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	var content bytes.Buffer
	for _, file := range archive.File {
		offset, err := readEntry(file, &content)
		if err != nil {
			return nil, err
		}
		for _, name := range gjson.GetBytes(content.Bytes(), "affected.#.package.name").Array() {
			places = append(places, place{hashName(normalName(ecosystem, name.Str)), offset, file.CompressedSize64, file.Method})
		}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Offset, b.Offset)) })
	return slices.Compact(places), nil
}

func readEntry(file *zip.File, content *bytes.Buffer) (offset int64, err error) {
	entry, err := file.Open()
	if err != nil {
		return 0, err
	}
	defer entry.Close()
	content.Reset()
	if _, err := content.ReadFrom(io.LimitReader(entry, maxReplyBytes)); err != nil {
		return 0, err
	}
	return file.DataOffset()
}
