import json

import pytest


@pytest.mark.parametrize("folder", ["clients/typescript", "server/page"])
def test_the_lock_file_of_npm_names_no_registry(pytestconfig, folder):
    lock = json.loads((pytestconfig.rootpath / folder / "package-lock.json").read_text())
    assert "node_modules/typescript" in lock["packages"]
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []
