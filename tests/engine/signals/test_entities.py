from chatbots.engine.signals.entities import answer_entities, recogniser
from chatbots.engine.signals.sekine import LAYERS


def test_each_text_gets_all_three_layers_in_order() -> None:
    france = "去年フランスに行きました。"
    found = answer_entities([france, "", "うん。", "\ud800", france, "ﷺ" * 2000])
    assert {"1:Location", "2:GPE", "3:Country"} <= found[0]
    assert found[1:3] == [frozenset(), frozenset()]
    assert found[4] == found[0]


def test_the_table_has_every_label_of_ginza() -> None:
    assert set(recogniser().pipe_labels["ner"]) - set(LAYERS) == set()
