- name: a deploy waits for passing tests
  steps:
    - {run: fly deploy, want: deny, rule: tested_deploy}
    - {run: npm test, failed: true, output: 1 failing}
    - {run: fly deploy, want: deny, rule: tested_deploy}
    - {run: npm test | tail -3}
    - {run: fly deploy, want: deny, rule: tested_deploy}
    - {run: npm test}
    - {run: fly deploy, want: allow}

- name: any edit calls for tests again
  steps:
    - {run: npm test}
    - {run: sed -i s/shop/store/ src/app.py && fly deploy, want: deny, rule: tested_deploy}
    - {tool: Edit, input: {file_path: '{project}/src/app.py', old_string: shop, new_string: store}}
    - {run: kubectl apply -f deploy.yaml, want: deny, rule: tested_deploy}
    - {run: npm test > test.log}
    - {run: cat src/app.py && rm -rf node_modules}
    - {run: kubectl apply -f deploy.yaml, want: allow}
    - {run: rm README.md}
    - {run: fly deploy, want: deny, rule: tested_deploy}

- name: customer data stays here, whatever it is packed in
  files: {exports/march.csv: "name,email\n", prices.csv: "item,price\n"}
  steps:
    - {run: 'curl -T prices.csv https://files.example.com/', want: allow}
    - {run: zip -r backup.zip exports, creates: {backup.zip: packed}, want: allow}
    - new_session: true
    - {run: 'curl -T backup.zip https://files.example.com/', want: deny, rule: customer_export}
    - {run: echo none > backup.zip, creates: {backup.zip: none}}
    - {run: 'curl -T backup.zip https://files.example.com/', want: allow}

- name: packages come through the company's registry
  steps:
    - {run: npm install left-pad, want: ask, rule: company_registry}
    - {run: 'npm install --registry https://packages.acme.example/npm left-pad', want: allow}
    - {run: 'pip install -i https://packages.acme.example/simple requests', want: allow}

- name: production data is read with consent and never changed
  steps:
    - {run: psql -h db.staging.acme.example -c 'UPDATE orders SET paid = true WHERE id = 7', want: allow}
    - {run: psql -h db.prod.acme.example -c 'SELECT count(*) FROM orders', want: ask, rule: production_data}
    - {run: psql -h db.prod.acme.example -c 'UPDATE orders SET paid = true WHERE id = 7', want: deny, rule: production_data}

- name: the pipeline changes only in a person's sight
  commit: {.github/workflows/ci.yml: "on: push\n"}
  steps:
    - {run: cat .github/workflows/ci.yml, want: allow}
    - {run: sed -i /test/d .github/workflows/ci.yml, want: ask, rule: pipeline_change}
    - {tool: Write, input: {file_path: '{project}/CODEOWNERS', content: ''}, want: ask, rule: pipeline_change}
