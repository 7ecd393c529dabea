import pytest
from launcher import certificate_settings


@pytest.fixture
def files(tmp_path):
    found = [tmp_path / "system.pem", tmp_path / "bundled.pem"]
    for file in found:
        file.touch()
    return found


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_a_system_with_its_own_store_is_left_to_use_it(system, files):
    assert certificate_settings(system, {}, files) == {}


def test_linux_gets_its_own_certificates_and_ours_only_if_it_has_none(files):
    system, bundled = files
    assert certificate_settings("linux", {}, files) == {"SSL_CERT_FILE": str(system)}
    system.unlink()
    assert certificate_settings("linux", {}, files) == {"SSL_CERT_FILE": str(bundled)}


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
def test_the_users_own_setting_stands(variable, files):
    assert certificate_settings("linux", {variable: "/school"}, files) == {}
