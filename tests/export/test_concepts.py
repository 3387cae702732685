import pandas as pd
import pytest

from tests.export.reading import legend, trees_of

pytestmark = pytest.mark.full


def test_a_row_has_the_labels_globals_and_counts(policemen, export):
    out = export(policemen, "concepts")
    table = pd.read_csv(out / "train.csv", dtype={"id": str})
    assert table["has_sign"].dtype == bool
    for row, tree in zip(table.to_dict("records"), trees_of(policemen, "train"), strict=True):
        assert (row["id"], row["label"]) == (tree["id"], tree["label"])
        assert {name: str(row[name]).lower() for name in tree["labels"]} == tree["labels"]
        assert {name: row[name] for name in tree["globals"]} == tree["globals"]
        assert (row["count.sign"], row["count.hand"], row["count.legs"]) == (
            row["has_sign"],
            2 - row["has_sign"],
            1,
        )
    assert list(pd.read_csv(out / "test.csv")) == list(table)


def test_columns_do_not_clash_and_no_text_is_a_formula(odd, export):
    out = export(odd, "concepts")
    assert legend(out)["columns"] == {
        "labels": ["name", "formula"],
        "globals": ["kind", "global.formula", "global.image", "twin_of"],
        "counts": ["count.Table", "count.disc", "count.figure", "count.post", "count.帽子"],
    }
    for row, tree in zip(pd.read_csv(out / "fit.csv").to_dict("records"), trees_of(odd, "fit"), strict=True):
        assert row["label"] == tree["label"]
        assert (odd / row["image"]).is_file()
        assert row["formula"] == "'" + tree["labels"]["formula"]
        assert row["global.formula"] == "'" + tree["globals"]["formula"]
        assert row["global.image"] == pytest.approx(tree["globals"]["image"])
