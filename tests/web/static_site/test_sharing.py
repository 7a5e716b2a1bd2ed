"""Packs come and go as files on the site, where there is no folder to put them in."""

import tomllib

from playwright.sync_api import expect

PACK = '# Mine\nformat = 1\nname = "my-arjuna"\nextends = "arjuna"\n[columns.raj]\nLeft = [{{most = "{}"}}]\n'


def test_a_pack_is_merged_saved_as_one_file_and_deleted(phone):
    phone.upload("mine.toml", PACK.format("unrest").encode())
    phone.upload("friend.toml", (PACK.format("population") + 'New = [{most = "unrest"}]\n').encode())
    expect(phone.page.locator(".difference .differs")).to_have_text(
        ["The highest Unrest", "The highest Population"]
    )
    phone.tap(".difference label:has-text('The copy')")
    phone.tap("#save")
    name, content = phone.download("#share")
    assert (name, content[:6]) == ("my-arjuna.toml", b"# Mine")
    columns = tomllib.loads(content.decode())["columns"]["raj"]
    assert columns == {"Left": [{"most": "population"}], "New": [{"most": "unrest"}]}
    phone.tap("#delete summary")
    phone.tap("#delete button")
    phone.page.reload()
    assert "Deleted" in phone.ready().text("#pack-my-arjuna")
