import os

import pytest
from web.static_site.harness import SITE, Host, Phone


@pytest.fixture
def need():
    def check(found, advice):
        if not found:
            (pytest.fail if os.environ.get("EMPTYCHAIR_REQUIRE_BROWSER") else pytest.skip)(advice)
        return found

    return check


@pytest.fixture
def host(need):
    need(SITE.exists(), "the site's tests need the site: build it with `make site`")
    with Host() as running:
        yield running


@pytest.fixture
def new_phone(host, playwright, tmp_path):
    phones = []

    def make(script="", **device):
        device = {"reduced_motion": "reduce"} | device
        phones.append(Phone(playwright, tmp_path / f"profile-{len(phones)}", host.url, script, **device))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(new_phone):
    """It has been told about the home screen already."""
    return new_phone("if (location.host) localStorage.warned = 'yes'").open()
