import js
import pytest
from inside.harness import raises, same, scope
from microtick import router


def also(name, default):
    with scope():
        return router.query_param(name, default)


def param(name, default, address="/"):
    router.navigate(address)
    return also(name, default)


@pytest.mark.parametrize(
    ("default", "text", "value"),
    [
        *((5, "7", 7), (5, "-0", 0), (5, "+7%20", 7), (5, "7.5", 5), (5, "", 5), (5, "9" * 999, 5)),
        *(
            (5, "%ff", 5),
            (0.5, "2", 2.0),
            (0.5, "1e3", 1e3),
            (0.5, "nan", 0.5),
            (0.5, "1e999", 0.5),
        ),
        *((True, "False", False), (False, "1", True), (True, "no way", True)),
        *(("a", "", ""), ("a", "%C3%A9+%26%", "é &%")),
    ],
)
def test_the_default_gives_the_type_and_stands_for_junk(default, text, value):
    found = param("x", default, f"/?x={text}").value
    same((found, type(found)), (value, type(value)))


def test_a_write_replaces_the_address_and_keeps_the_rest_of_it():
    rate = param("rate", 5, "/a%2Fb?tag=1&rate=6&tag=a+b")
    entries, text = js.history.length, also("q r", "")
    rate.value, text.value = 7, "é&=#+ %"
    same(js.location.hash, "#/a%2Fb?tag=1&rate=7&tag=a+b&q%20r=%C3%A9%26%3D%23%2B%20%25")
    same(router.location.value.query["q r"], text.value)
    rate.value, text.value = 5, ""
    same((js.location.hash, js.history.length), ("#/a%2Fb?tag=1&tag=a+b", entries))


def test_it_follows_the_address_and_another_signal_of_its_name():
    one, other = param("rate", 5), also("rate", 5)
    one.value = 6
    same(other.value, 6)
    router.navigate("?rate=8")
    same((one.value, other.value), (8, 8))
    router.navigate("/elsewhere")
    same(one.value, 5)


def test_a_half_typed_number_stays_in_the_signal():
    rate, scale = param("rate", 5, "/?rate=6"), also("scale", 0.5)
    rate.value, scale.value = None, 2
    same((rate.value, js.location.hash), (None, "#/?scale=2"))


def test_another_type_is_converted_or_refused():
    rate, scale = param("rate", 5, "/?rate=6"), also("scale", 0.5)
    with raises(ValueError, "its default, int, so it has refused 5.5"):
        rate.value = 5.5
    same((rate.value, js.location.hash), (6, "#/?rate=6"))
    rate.value, scale.value = "7", 2
    same(repr((rate.value, scale.value, js.location.hash)), "(7, 2.0, '#/?rate=7&scale=2')")


def test_it_ends_with_its_owner():
    router.navigate("/")
    with scope() as owner:
        rate = router.query_param("rate", 5)
    owner.dispose()
    rate.value = 6
    same(js.location.hash in ("", "#/"), True)


def test_misuse():
    with raises(TypeError, "a bool, an int, a float or a str, and not None"):
        router.query_param("rate", None)
