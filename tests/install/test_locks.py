from roleplay.locks import site_lock


def test_a_lock_keeps_out_another_connection_until_it_is_let_go(at_once):
    def take(name):
        with site_lock(name, wait=False):
            return "taken"

    with site_lock("migrate"):
        [refused], [other] = at_once([lambda: take("migrate")]), at_once([lambda: take("demo")])
    assert isinstance(refused, TimeoutError) and other == "taken"
    assert at_once([lambda: take("migrate")]) == ["taken"]
