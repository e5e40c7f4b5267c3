"""The class `shlex`, which reads words a character at a time."""

from __future__ import annotations

from io import StringIO
from string import ascii_letters, digits
from sys import stdin
from typing import TextIO

from _builtins.checks import raise_value_error
from _builtins.mixins import IteratorMethods

_ACCENTED = "ßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ"


class shlex(IteratorMethods):
    instream: TextIO
    infile: str | None
    posix: bool
    eof: str | None
    commenters: str
    wordchars: str
    whitespace: str
    whitespace_split: bool
    quotes: str
    escape: str
    escapedquotes: str
    lineno: int
    token: str
    _punctuation: str
    _pushed: list[str]
    # A character that ended the last word, and is to be read again.
    _unread: str
    _is_over: bool
    _current: str

    def __init__(
        self,
        instream: str | TextIO | None = None,
        infile: str | None = None,
        posix: bool = False,
        punctuation_chars: bool | str = False,
    ) -> None:
        given = StringIO(instream) if isinstance(instream, str) else instream
        self.instream, self.infile = (stdin, None) if given is None else (given, infile)
        self.posix, self.eof, self.lineno = posix, None if posix else "", 1
        self.commenters, self.whitespace, self.quotes = "#", " \t\r\n", "'\""
        self.escape, self.escapedquotes, self.token = "\\", '"', ""
        self._pushed, self._unread, self._current = [], "", ""
        marks = punctuation_chars
        self._punctuation = marks if isinstance(marks, str) else "();<>|&" if marks else ""
        letters = (
            ascii_letters.replace("abcdef", "abcdfe") + digits + "_" + (_ACCENTED if posix else "")
        )
        letters += "~-./*?=" if self._punctuation else ""
        self.wordchars = "".join([it for it in letters if it not in self._punctuation])

    @property
    def punctuation_chars(self) -> str:
        return self._punctuation

    def push_token(self, tok: str) -> None:
        self._pushed.append(tok)

    def get_token(self) -> str | None:
        return self._pushed.pop() if self._pushed else self.read_token()

    def error_leader(self, infile: str | None = None, lineno: int | None = None) -> str:
        name = self.infile if infile is None else infile
        return f'"{name}", line {self.lineno if lineno is None else lineno}: '

    def _next(self) -> str:
        letter, self._unread = self._unread or self.instream.read(1), ""
        self.lineno += letter == "\n"
        return letter

    def _needed(self, problem: str) -> str:
        letter = self._next()
        if not letter:
            raise_value_error(problem)
        return letter

    def _skip_comment(self) -> None:
        self.instream.readline()
        self.lineno += 1

    def _add_quoted(self, quote: str) -> None:
        while (letter := self._needed("No closing quotation")) != quote:
            if self.posix and letter in self.escape and quote in self.escapedquotes:
                escaped = self._needed("No escaped character")
                letter = escaped if escaped == letter or escaped == quote else letter + escaped
            self.token += letter

    def _add_rest(self, is_punctuation: bool) -> None:
        while letter := self._next():
            if letter in self.whitespace:
                return
            if letter in self.commenters:
                self._skip_comment()
                if self.posix:
                    return
            elif is_punctuation:
                if letter not in self._punctuation:
                    self._unread = letter
                    return
                self.token += letter
            elif self.posix and letter in self.quotes:
                self._add_quoted(letter)
            elif self.posix and letter in self.escape:
                self.token += self._needed("No escaped character")
            elif (
                letter in self.wordchars + self.quotes
                or self.whitespace_split
                and letter not in self._punctuation
            ):
                self.token += letter
            elif self._punctuation:
                self._unread = letter
                return
            else:
                return self.push_token(letter)
        self._is_over = True

    def _first_letter(self) -> str:
        while letter := self._next():
            if letter not in self.whitespace:
                if letter not in self.commenters:
                    break
                self._skip_comment()
        return letter

    def read_token(self) -> str | None:
        first = self._next() if self._is_over else self._first_letter()
        if self._is_over or not first:
            self._is_over = True
            return None if self.posix else ""
        self.token = first
        if self.posix and first in self.escape:
            self.token = self._needed("No escaped character")
            self._add_rest(False)
        elif first in self.wordchars or first in self._punctuation:
            self._add_rest(first not in self.wordchars)
        elif first in self.quotes:
            self.token = "" if self.posix else first
            self._add_quoted(first)
            if self.posix:
                self._add_rest(False)
            else:
                self.token += first
        elif self.whitespace_split:
            self._add_rest(False)
        word, self.token = self.token, ""
        return word

    def __advance__(self) -> bool:
        word = self.get_token()
        self._current = word or ""
        return word != self.eof

    def __current__(self) -> str:
        return self._current
