def pytest_generate_tests(metafunc):
    first, _, last = metafunc.config.getoption("--seeds").partition("-")
    metafunc.parametrize("seed", range(int(first), int(last or first) + 1))


def test_random_user(robot, request, seed):
    """Even seeds are on a new computer, and odd ones have published tokenizers."""
    if seed % 2:
        request.getfixturevalue("some_installed")
    actions = request.config.getoption("--actions")
    report = robot("random", seed, actions)
    assert report["faults"] == []
    assert len(report["worked"]) >= min(actions // 10, 100), "The user was stuck somewhere."
