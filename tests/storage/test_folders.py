from explorer.storage.folders import cache_folder, config_folder, data_folder, log_folder

FOLDERS = (cache_folder, config_folder, data_folder, log_folder)


def test_one_variable_moves_every_folder(user_folders, monkeypatch):
    assert {folder().parent for folder in FOLDERS} == {user_folders}
    assert len({folder() for folder in FOLDERS}) == len(FOLDERS)
    monkeypatch.delenv("TOKEN_EXPLORER_HOME")
    assert all("token-explorer" in folder().parts for folder in FOLDERS)
