# The lists that the rules use, as data.acme.
registries: [packages.acme.example]
production_databases: ["*.prod.acme.example"]
pipeline_files: ["**/.github/workflows/*", "**/.gitlab-ci.yml", "**/CODEOWNERS"]
