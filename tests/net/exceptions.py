"""What the walker cannot judge or reach, and for each the test that does."""

_QUIET = "tests/ui/test_quiet_controls.py::"
_FORM = _QUIET + "test_each_field_of_a_question_reaches_the_file"
_LARGE = _QUIET + "test_a_large_corpus_takes_its_settings_from_the_dialog"
_MORE = _QUIET + "test_each_setting_under_more_reaches_the_run"
_STOP = _QUIET + "test_training_stops"
_LOOKS = _QUIET + "test_light_and_reduce_motion"
_EDIT = _QUIET + "test_paste_and_redo_from_the_editors_menu"

NOTHING_TO_SEE = {
    "CorpusEditor › editor › type": "tests/ui/shell/test_window.py::test_typing_word_counts",
    "MainWindow › Light › menu": _LOOKS,
    "MainWindow › Reduce motion › menu": _LOOKS,
    "MainWindow › Stop training › key Ctrl+.": _STOP,
    "MainWindow › Stop training › menu": _STOP,
    "MoreSettings › limit › step": _MORE,
    "MoreSettings › ties › entry": _MORE,
    "NormalizationControls › form › entry": _MORE,
    "NormalizationControls › lowercase › click": _MORE,
    "SideBySide › jump_button › click": (
        "tests/ui/workspaces/train/test_side_by_side.py::"
        "test_jumping_to_the_parting_and_on_into_train"
    ),
    "StepForm › choices › type": _FORM,
    "StepForm › explanation › type": _FORM,
    "StepForm › notes › type": _FORM,
    "StepForm › number › type": _FORM,
    "StepForm › right › step": _FORM,
    "StepForm › word › type": _FORM,
    "TokenizerBar › special › entry": _QUIET + "test_special_tokens_become_one_token",
    "WorkshopEditor › title › type": _FORM,
}
"""Their effect comes later, or only with other data."""

OUT_OF_REACH = {
    "CostPage › translations": _QUIET + "test_cost_is_per_byte_unless_the_texts_are_translations",
    "ImportChoices › algorithm": _LARGE,
    "ImportChoices › limit": _LARGE,
    "ImportChoices › scheme": _LARGE,
    "JobStatus › stop_button": _STOP,
    "MainWindow › Clear the list": _QUIET + "test_the_recent_files_can_be_cleared",
    "TrueTextEditor › Paste": _EDIT,
    "TrueTextEditor › Redo": _EDIT,
    "Studio": "tests/ui/teaching/presenting/test_exports.py",
}
"""On show only for a moment, with other data, or never."""
