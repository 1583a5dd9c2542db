"""Tests that each GitHub workflow provides the prerequisites of the commands in that workflow."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from inputframe_web.packages.pygame_wheel import sources

CHECKOUT = Path(__file__).parents[2]
WORKFLOW_PATHS = (".github/workflows/pages.yml", "static/pages-workflow.yml")
#: The first major version of each action whose action.yml says `using: node24`.
MIN_ACTION_VERSIONS = {
    "actions/cache": 5,
    "actions/checkout": 5,
    "actions/configure-pages": 6,
    "actions/deploy-pages": 5,
    "actions/setup-node": 5,
    "actions/setup-python": 6,
    "actions/upload-artifact": 6,
    "actions/upload-pages-artifact": 5,
}


def read_jobs(path):
    return list(yaml.safe_load((CHECKOUT / path).read_text("utf-8"))["jobs"].values())


def test_both_workflows_use_one_node_24_version_of_each_action():
    steps = [step for path in WORKFLOW_PATHS for job in read_jobs(path) for step in job["steps"]]
    actions = {tuple(step["uses"].split("@v")) for step in steps if "uses" in step}

    assert sorted(name for name, _ in actions) == sorted(MIN_ACTION_VERSIONS)
    assert [name for name, major in actions if int(major) < MIN_ACTION_VERSIONS[name]] == []


def test_ci_runs_as_root_on_the_debian_release_of_the_pinned_sources():
    [job] = [job for job in read_jobs(WORKFLOW_PATHS[0]) if {"run": "sh .ci/run"} in job["steps"]]
    earlier_steps = job["steps"][: job["steps"].index({"run": "sh .ci/run"})]
    inputs = {step["uses"].partition("@")[0]: step.get("with") for step in earlier_steps}

    assert job["container"]["image"] == f"debian:{sources._DEBIAN_SUITE}"
    assert job["env"]["HOME"] == "/root"
    assert inputs["actions/cache"]["path"] == "/root/.cache/inputframe"


@pytest.mark.skipif(os.name == "nt", reason="It needs a shell.")
def test_ci_run_installs_the_packages_missing_from_a_minimal_debian(create_game):
    directory = create_game({"apt-get": '#!/bin/sh\necho "$@"'}, "bin")
    (directory / "apt-get").chmod(0o755)
    (directory / "dirname").symlink_to(shutil.which("dirname"))

    result = subprocess.run(
        ["/bin/sh", CHECKOUT / ".ci/run"], env={"PATH": directory}, capture_output=True, text=True
    )

    installed = re.search("(?m)^install .*", result.stdout)[0].split()
    assert {"ca-certificates", "git", "nodejs", "npm", "python3-venv"} <= {*installed}
