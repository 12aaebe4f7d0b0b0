"""These tests need a built site. ``.ci/site`` builds one and runs them."""

import os
import shutil

import pytest

from tests.site.serving import SiteServer, open_browser, visit


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    if not (built := os.environ.get("KLONDIKE_TUTOR_BUILT_SITE")):
        pytest.skip("No site is built. Run `bash .ci/site`.")
    # A copy, since a test publishes a new build.
    with SiteServer(shutil.copytree(built, tmp_path_factory.mktemp("site") / "build")) as running:
        yield running


@pytest.fixture(scope="package")
def one_learner(server):
    with open_browser() as browser, visit(browser, server) as tab:
        yield tab


@pytest.fixture
def tab(one_learner):
    """One learner goes through all the tests, since each start of Python takes seconds."""
    one_learner.errors.clear()
    yield one_learner
    assert one_learner.errors == []
