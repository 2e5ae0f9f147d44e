import re

from chatbots.models import Rater, Rating, StudyItem
from chatbots.studies import rating
from chatbots.studies.pooling import Said, pool_replies
from chatbots.studies.running import add_outside_system, make_link
from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer
from roleplay.models import Character, Status, Visibility


def threes(text, criterion):
    return 3


def texts_in(pages):
    return [re.findall(r'class="bubble typed"[^>]*>(.*?)</p>', page) for page in pages]


def test_a_guest_joins_stops_and_resumes(ready, web):
    study, guest = ready(instructions="Take <b>your</b> time"), web()
    link = make_link(study).get_absolute_url()
    assert "Take &lt;b&gt;your" in guest.get(link).text
    assert guest.post(link, {}).status_code == 400
    own = guest.post(link, {"knowledge": "somewhat"}).url
    page = guest.get(own)
    assert "Not knowing who" in page.text and "Knowing that the character" in page.text
    first, second, _ = page.context["sheet"].entries
    half = {first.fields[0].name: 5, first.fields[1].name: 4, second.fields[0].name: 2}
    assert guest.post(own, half, headers={"HX-Request": "true"}).status_code == 204

    assert own in guest.get(link).text and own not in web().get(link).text
    sheet = web().get(own).context["sheet"]
    assert (sheet.done, sheet.total, sheet.entries[0].text) == (1, 18, second.text)
    assert [field.value for field in sheet.entries[0].fields] == [2, None]
    assert Rater.objects.get().knowledge == "somewhat"


def test_a_choice_can_be_changed_and_a_bad_one_loses_no_other(ready, new_rater, web):
    rater, stranger = new_rater(ready()), new_rater(ready())
    url = rater.get_absolute_url()
    natural, character = (field.name for field in rating.next_sheet(rater).entries[0].fields)
    of_another_study = rating.next_sheet(stranger).entries[0].fields[0].name
    web().post(url, {natural: 1, of_another_study: 1, "\x00-x": 1})
    for bad in (0, 6, "", "x", "٣"):
        assert web().post(url, {natural: 4, character: bad}).status_code == 400
    assert list(Rating.objects.values_list("criterion", "value")) == [("naturalness", 4)]


def test_equal_answers_are_rated_once_in_an_order_of_the_raters_own(ready, new_rater, rate_all):
    said = {"rules": "Ramen.", "search": "Ramen!", "paper": " Ramen!\n", "best": "Soup"}
    study = ready(lambda name, number: [said[name], "Not the top one"], methods=list(said))
    seen = [texts_in(rate_all(new_rater(study), threes)[:-1]) for _ in range(3)]
    for sheets in seen:
        assert all(sorted(sheet)[:3] == ["Ramen!", "Ramen.", "Soup"] for sheet in sheets)
        assert [len(sheet) for sheet in sheets] == [4] * 6
    gold = [[max(sheet) for sheet in sheets] for sheets in seen]
    assert sorted(gold[0]) == sorted(gold[1]) and len(set(map(tuple, gold))) > 1
    assert len({sheet.index(max(sheet)) for sheets in seen for sheet in sheets}) > 1


def test_a_raters_pages_are_the_same_whichever_system_said_what(ready, new_rater, rate_all):
    study = ready(methods=["rules", "paper-extended"])
    rater = new_rater(study)

    def pages():
        rater.ratings.all().delete()
        return [re.sub(r"[a-zA-Z0-9]{64}", "csrf", page) for page in rate_all(rater, threes)]

    before = pages()
    assert not re.search("rules|paper-extended|GOLD|Pilot", "".join(before))
    # Neither who said it, nor when it was stored, nor whether a fan wrote it may show.
    systems = list(study.systems.all())
    for item in list(study.items.order_by("-pk")):
        system = systems[systems.index(item.outputs.get().system) - 1]
        text = item.text or item.revision.text
        item.delete()
        copy = study.items.create(topic=item.topic, code=item.code, text=text)
        copy.outputs.create(system=system, rank=1)
    assert pages() == before


def test_a_link_opens_nothing_else_and_can_be_revoked(moth, ready, web, owner, rate_all):
    Character.objects.update(visibility=Visibility.INVITE_ONLY, description="A secret canon")
    study, guest = ready(), web()
    link = make_link(study)
    page = guest.post(link.get_absolute_url(), {"knowledge": "well"}, follow=True)
    assert "/c/moth" not in page.text and "secret canon" not in page.text
    for url in ("/c/moth/", "/c/moth/chat/", "/api/v1/characters/moth/"):
        assert guest.get(url).status_code == 404
    rate_all(rater := Rater.objects.get(), threes, sheets=1)

    web(owner).post(f"{study.get_absolute_url()}links/{link.pk}/revoke/")
    for url in (link.get_absolute_url(), rater.get_absolute_url()):
        assert guest.get(url).status_code == guest.post(url).status_code == 404
    assert rater.ratings.count() == 6


def test_a_closed_or_full_study_takes_no_more(ready, new_rater, web, owner, monkeypatch):
    rater = new_rater(study := ready())
    choice = {rating.next_sheet(rater).entries[0].fields[0].name: 3}
    link = rater.link.get_absolute_url()
    web(owner).post(study.get_absolute_url() + "close/", {"on": ""})
    assert "has closed" in web().post(rater.get_absolute_url(), choice).text
    assert "has closed" in web().post(link, {"knowledge": "well"}).text
    assert not Rating.objects.exists()
    web(owner).post(study.get_absolute_url() + "close/")
    monkeypatch.setattr(rating, "MOST_RATERS", 1)
    assert "all the raters" in web().post(link, {"knowledge": "well"}).text


def test_raters_who_join_together_get_their_own_numbers(at_once, ready):
    link = make_link(ready())
    raters = at_once([lambda: rating.join(link, "well")] * 4)
    assert sorted(rater.pseudonym for rater in raters) == ["R001", "R002", "R003", "R004"]


def test_what_is_removed_is_shown_nowhere_and_keeps_its_ratings(
    teach, alice, test_answers, ready, new_rater, rate_all, fetch, rows_of, tmp_path
):
    hidden, edited, deleted, of_hidden_question, *_ = test_answers.values()
    recited, retrieved = (teach("Hello?", f"Secret {what}") for what in ("recited", "retrieved"))
    study = ready()
    topic = study.topics.get(question=hidden.question)
    generator = study.systems.create(kind=2, name="nrm", method="nrm")
    pool_replies(generator, {topic.pk: [Said("Secret recited, nearly", recited.revision_id)]})
    (tmp_path / "a.csv").write_text(f"question,answer\n{topic.question.text},Secret retrieved")
    add_outside_system(study, "Rival", tmp_path / "a.csv")
    gone = [answer.revision.text for answer in (hidden, edited, deleted, of_hidden_question)]
    gone += ["Secret recited", "Secret retrieved", of_hidden_question.question.text]
    before = "".join(rate_all(new_rater(study), threes))
    assert all(text in before for text in gone)

    for post in (hidden, of_hidden_question.question):
        type(post).objects.filter(pk=post.pk).update(status=Status.REMOVED)
    edit_answer(edited, alice, "Reworded")
    for answer in (deleted, recited, retrieved):
        delete_post(answer, alice)

    paths = ("answers/", "tables/answers.csv", "tables/answers.tex", "raw-ratings.csv")
    after = "".join(fetch(study, path).decode() for path in (*paths, "questions.csv"))
    assert rows_of(study, "tables/ratings.csv")[-1]["All Natural n"] == "6"
    after += "".join(pages := rate_all(new_rater(study), threes))
    assert not [text for text in [*gone, "Reworded"] if text in after]
    assert "(removed)" in after and "rated everything" in pages[-1]
    assert not StudyItem.objects.filter(text__contains="Secret").exists()
