import tomllib

from packaging.requirements import Requirement


def test_the_clients_package_keeps_step_with_the_whole(pytestconfig):
    whole, client = (
        tomllib.loads((pytestconfig.rootpath / folder / "pyproject.toml").read_text())["project"]
        for folder in (".", "clients/python")
    )
    assert client["requires-python"] in whole["requires-python"].split(",")
    assert lower_bounds(client).items() <= lower_bounds(whole).items()


def lower_bounds(project):
    return {
        needed.name: {bound.version for bound in needed.specifier if bound.operator == ">="}
        for needed in map(Requirement, project["dependencies"])
    }
