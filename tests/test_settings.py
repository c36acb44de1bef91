import pytest

from queensquare.settings import BadSetting, Settings, from_environment


def test_settings_come_from_the_environment():
    environment = {"QUEENSQUARE_MAX_SIDE": "50", "QUEENSQUARE_PORT": "tcp://elsewhere", "X": "y"}
    assert from_environment(environment) == Settings(max_side=50)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("MAX_SIDE", "ten", "must be a number"),
        ("MAX_SIDE", "-1", "must be a number"),
        ("MAX_SIDE", "0", "at least 1"),
        ("MAX_SIZE", "10", "is not a setting"),
        ("MAX_PILE_DIGITS", "4001", "at most 4000"),
        ("HEAVY_SLOTS", "8", "must be less than QUEENSQUARE_THREADS"),
        ("CORS_ORIGINS", "example.org", "must be \\* or a list"),
        ("CORS_ORIGINS", "https://a.example/", "must be \\* or a list"),
    ],
)
def test_a_bad_setting_is_named(name, value, words):
    with pytest.raises(BadSetting, match=f"QUEENSQUARE_{name}.* {words}"):
        from_environment({f"QUEENSQUARE_{name}": value})
