import pytest
from microtick.router import routes
from support import show

SETUP = """
    from microtick.router import location, navigate, routes
    navigate('/')
    built = []
    def home():
        return html(t'<h1>Home</h1><p style="height: 3000px"></p><a href="#/rows/7?tab=a+b">seven</a><p id=end>end</p>')
    def detail(id):
        built.append(id.peek())
        return html(t'<h1>Row {(lambda: id.value + 1)}</h1><input><p style="height: 3000px">{(lambda: location.value.query.get("tab"))}</p>')
    table = {"/": home, "/rows/{id:int}": detail, "/files/{rest:path}": lambda name: html(t"{name}")}"""


def test_links_navigate_back_and_forward(tab):
    show(tab, SETUP, "{routes(table, missing=lambda: 'Lost')}")
    page = tab.page

    def state():
        page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        return (
            page.inner_text("#app").split(),
            page.evaluate("document.activeElement.localName"),
            page.evaluate("scrollY > 0"),
        )

    assert state() == (["Home", "seven", "end"], "body", False)
    page.click("text=seven")
    assert state() == (["Row", "8", "a", "b"], "h1", False)
    page.focus("input")
    tab.python("navigate('/rows/7?tab=c', replace=True)")
    assert state() == (["Row", "8", "c"], "input", False)
    page.go_back()
    assert state() == (["Home", "seven", "end"], "h1", True)
    page.go_forward()
    tab.python("navigate('/rows/9/')")
    assert (state()[0], tab.python("built")) == (["Row", "10"], [7, 7])
    page.evaluate("location.hash = 'notes'")
    assert state()[0] == ["Row", "10"]
    for path, shown in {"/rows/x": "Lost", "/files/a%2Fb/é<i>": "a/b/é<i>"}.items():
        tab.python(f"navigate({path!r})")
        assert state()[0] == [shown]


def test_a_value_comes_out_of_an_address_as_it_went_in(tab):
    show(
        tab,
        SETUP
        + """
    def echo(value):
        return html(t"{value!r}")
    table = {"/f/{x:float}": echo, "/p/{x:path}": echo, "/s/{x}": echo, "/q": lambda: echo(lambda: location.value.query["q"])}""",
        "{routes(table)}",
    )
    for start, values in {
        "/f/": [1e-07, -2.5e30, 0.5],
        "/p/": ["https://a.example/b/", "/etc//x", "a"],
        "/s/": ["a\tb 😀 "],
        "/q?q=": ["two ", "a\nb"],
    }.items():
        for value in values:
            tab.python(f"navigate({start + str(value)!r})")
            assert tab.page.text_content("#app") == repr(value)
    tab.python("navigate('/f/1e999')")
    assert tab.page.text_content("#app") == "Not found"


def test_the_focus_follows_a_redirect(tab):
    show(tab, SETUP, "{routes(table | {'/old': lambda: navigate('/rows/1', replace=True)})}")
    tab.python("navigate('/old')")
    assert tab.page.evaluate(
        "[document.activeElement.localName, document.activeElement.textContent]"
    ) == ["h1", "Row 2"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"rows": lambda: 1}, 'starts with "/"'),
        ({"/{id:date}": lambda id: 1}, "cannot have {id:date}"),
        ({"/row-{id}": lambda id: 1}, "a whole segment"),
        ({"/{id}": lambda: 1}, "is called with id"),
    ],
)
def test_a_bad_route_is_named(table, message):
    with pytest.raises((TypeError, ValueError), match=message):
        routes(table)


def test_a_slider_s_addresses_all_arrive_and_the_history_is_not_flooded(tab):
    show(tab, SETUP, "{(lambda: location.value.query.get('n'))}")
    # Playwright turns Chromium's own limit off, so this is Safari's.
    tab.page.evaluate("""() => { let writes = 0; history.replaceState = function (...args) {
        if (++writes > 100) throw new DOMException("too many", "SecurityError");
        History.prototype.replaceState.apply(this, args) } }""")
    try:
        tab.python("for n in range(300): navigate(f'/?n={n}', replace=True)")
        assert tab.page.inner_text("#app") == "299"
        tab.page.wait_for_url("**#/?n=299")
        tab.python("navigate('/rows/1')")
        tab.page.wait_for_url("**#/rows/1")
        tab.page.go_back()
        tab.page.wait_for_selector("#app:text('299')")
    finally:
        tab.page.reload()  # so that the next test has no wait for its address bar
        tab.wait_until()


def test_a_parameter_never_gets_another_one_s_value():
    with pytest.raises(TypeError, match="its parameter y would get the value of x"):
        routes({"/a/{x}/{y}": lambda y, z: None})


def test_a_boundary_around_the_routes_recovers_when_the_visitor_moves_on(tab):
    setup = (
        SETUP
        + """
    table["/broken"] = lambda: 1 / 0
    failed = lambda error, retry: html(t'<a href="#/rows/1">{error}</a>')"""
    )
    show(tab, setup, "{boundary(lambda: routes(table), failed)}")
    for _ in range(2):
        tab.python("navigate('/broken')")
        tab.page.click("text=division by zero")
        tab.page.wait_for_selector("text=Row 2")


def test_a_layout_stays_while_its_child_changes(tab):
    setup = (
        SETUP
        + """
    from microtick.router import is_active
    def issue(id):
        built.append(id.peek())
        inner = routes({"/": lambda: html(t"<h2>Summary</h2>"), "/notes/{n:int}": lambda n: html(t"<h2>Note {n}</h2>")})
        return html(t"<h1>Issue {id}</h1>{inner}{(lambda: [is_active('/issues/7'), ' ', str(dict(location.value.query))])}")
    table["/issues/{id:int}/*"] = issue"""
    )
    show(tab, setup, "{routes(table)}")
    for to, text, focused in [
        ("/issues/7", "Issue 7 Summary True {}", "h1"),
        ("/issues/7/notes/2", "Issue 7 Note 2 True {}", "h2"),
        ("?tab=a", "Issue 7 Note 2 True {'tab': 'a'}", "h2"),
        ("/issues/70/", "Issue 70 Summary False {}", None),
        ("/issues/70/nothing", "Issue 70 Not found False {}", "h1"),
        ("/", "Home seven end", "h1"),
    ]:
        tab.python(f"navigate({to!r})")
        assert " ".join(tab.page.inner_text("#app").split()) == text
        assert focused in (None, tab.page.evaluate("document.activeElement.localName"))
    assert tab.python("built") == [7]
