"""Unicode 3.2, as far as `stringprep` and the codec `idna` ask about it."""

from __future__ import annotations

from typing import Any

import _postc_unicode_old_bidirectional as directions
import _postc_unicode_old_category as categories
import _postc_unicode_old_combining as classes
import _postc_unicode_old_composition as compositions
import _postc_unicode_old_decomposition as decompositions
import _postc_unicode_old_east_asian_width as widths
import _postc_unicode_old_mirrored as mirrors

from _postc.characters import Normalizer, value_in


class UCD(Normalizer):
    unidata_version = "3.2.0"

    def bidirectional(self, chr: str, /) -> Any:
        return value_in(directions.TABLE, chr, "bidirectional")

    def category(self, chr: str, /) -> Any:
        return value_in(categories.TABLE, chr, "category")

    def combining(self, chr: str, /) -> Any:
        return value_in(classes.TABLE, chr, "combining")

    def decomposition(self, chr: str, /) -> Any:
        return value_in(decompositions.TABLE, chr, "decomposition")

    def east_asian_width(self, chr: str, /) -> Any:
        return value_in(widths.TABLE, chr, "east_asian_width")

    def mirrored(self, chr: str, /) -> Any:
        return value_in(mirrors.TABLE, chr, "mirrored")


ucd_3_2_0 = UCD(decompositions.TABLE, classes.TABLE, compositions.TABLE)
