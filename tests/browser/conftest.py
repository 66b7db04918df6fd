from dataclasses import replace

import pytest

import hilo
from hilo.browser import planner_and_companion
from hilo.site.build import build_site
from hilo.sitemap import site_of


@pytest.fixture(scope="session")
def study():
    return hilo.Study(
        evenings=40,
        calls=60,
        ml_per_sip=25,
        variant=[{"name": "</script>Ours", "game": "beat-the-deck", "piles": 5, "lucky_rank": 3}],
        seat=[{"name": "The host", "like": "expert"}, {"name": "A guest", "slips": 0.3}],
    )


@pytest.fixture(scope="session")
def site(study, tmp_path_factory):
    folder, ours = tmp_path_factory.mktemp("browser"), planner_and_companion(study)
    build_site(replace(site_of(study), pages=ours), ours, folder / "data", folder / "site")
    return folder / "site"
