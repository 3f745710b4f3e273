"""`ask gm` (C12)."""

from battles.engine.questions import split_questions


def test_a_question_is_taken_out_and_the_other_lines_keep_their_numbers():
    text = "hold\n- Ask the GM: can I ram?\nfire at Sigma\nask gm"
    assert split_questions(text) == ("hold\n\nfire at Sigma\n", {2: "can I ram?", 4: ""})


def test_a_post_with_no_question_is_left_as_it_was():
    assert split_questions("hold\r\nask gmork") == ("hold\r\nask gmork", {})
