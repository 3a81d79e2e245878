package guard.rules.pipeline_change_test

import data.guard.fixture
import data.guard.rules.pipeline_change

test_only_the_pipeline_s_files if {
	call := fixture.call({
		"writes": [{"path": "/home/dev/shop/.github/workflows/ci.yml"}, {"id": "e2", "path": "/home/dev/shop/ci.md"}],
		"deletes": [{"id": "e3", "path": "/home/dev/shop/CODEOWNERS"}],
	})
	findings := pipeline_change.findings with input as call

	{finding.reason | some finding in findings} == {
		"changes .github/workflows/ci.yml, which governs the pipeline",
		"deletes CODEOWNERS, which governs the pipeline",
	}
}
