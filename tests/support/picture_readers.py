"""Who can fetch a picture."""

from tests.support.cast import signed_in


def seers(cast, picture):
    people = (None, cast.sam, cast.kor, cast.amy, cast.ada, cast.gwen)
    answers = {str(user): signed_in(user).get(picture.get_absolute_url()).status_code for user in people}
    assert set(answers.values()) <= {200, 404}
    return " ".join(name for name, status in answers.items() if status == 200)


EVERYONE = "None sam kor amy ada gwen"
