"""The loops that put a table's text together. Python has already worded each label."""

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

cdef enum:
    MOST_DIGITS = 19  # of an int64
    WORD_SIZE = 8  # room for a word and its space
    CODES = 1 << 16

cdef struct Text:
    const char* start  # NULL for None
    Py_ssize_t size


cdef inline char* put(char* out, Text text) noexcept nogil:
    memcpy(out, text.start, text.size)
    return out + text.size


cdef inline char* put_number(char* out, uint64_t number) noexcept nogil:
    cdef char digits[MOST_DIGITS]
    cdef int first = MOST_DIGITS
    while number or first == MOST_DIGITS:
        first -= 1
        digits[first] = c"0" + number % 10
        number //= 10
    return put(out, Text(&digits[first], MOST_DIGITS - first))


@cython.internal
cdef class Labels:
    """Some strings, any of which may be None, in a form that can be read without the GIL."""

    cdef tuple owners
    cdef Text* texts
    cdef Py_ssize_t count

    def __cinit__(self, labels):
        cdef Text* text
        self.owners = tuple(labels)
        self.texts = <Text*>calloc(len(self.owners) + 1, sizeof(Text))
        if self.texts == NULL:
            raise MemoryError
        for label in self.owners:
            text = &self.texts[self.count]
            if label is not None:
                text.start = PyUnicode_AsUTF8AndSize(label, &text.size)
            self.count += 1

    def __dealloc__(self):
        free(self.texts)


cdef struct Field:
    const int64_t* values
    const Text* labels  # NULL where the values are written as numbers
    bint quoted


cdef inline char* put_field(char* out, const Field* field, int64_t value, Text null) noexcept nogil:
    if value < 0 or (field.labels != NULL and field.labels[value].start == NULL):
        return put(out, null)
    if field.labels == NULL:
        return put_number(out, value)
    if not field.quoted:
        return put(out, field.labels[value])
    return put(put(put(out, Text('"', 1)), field.labels[value]), Text('"', 1))


def join_rows(list columns not None, list between not None, str null not None):
    """The text of some rows.

    A column is (values, labels, quoted). A value is an index of `labels`, or a number if that is
    None. A negative value, or a label that is None, is written as `null`. `between` has the text
    before each field, and that which ends a row. Nobody may change the values meanwhile.
    """
    cdef Labels glue = Labels([*map(str, between), null]), labels
    cdef const int64_t[::1] values
    cdef Py_ssize_t c, row, count = len(columns), rows = len(columns[0][0]), room = 0
    cdef char* out
    if glue.count != count + 2 or any([len(column[0]) != rows for column in columns]):
        raise ValueError("the columns do not fit together")
    if not rows:
        return ""
    cdef Text nothing = glue.texts[count + 1]
    memory, kept = bytearray(count * sizeof(Field)), []
    cdef Field* fields = <Field*><char*>memory
    for c in range(count + 1):
        room += rows * (glue.texts[c].size + nothing.size + 2)
    for c in range(count):
        values, names, quoted = columns[c]
        fields[c] = Field(&values[0], NULL, quoted)
        if names is None:
            room += rows * MOST_DIGITS
            continue
        labels = Labels(names)
        kept.append(labels)
        fields[c].labels = labels.texts
        for row in range(rows):
            if values[row] >= labels.count:
                raise ValueError("a code has no label")
            room += labels.texts[values[row]].size if values[row] >= 0 else 0
    cdef char* start = <char*>malloc(room)
    if start == NULL:
        raise MemoryError
    with nogil:
        out = start
        for row in range(rows):
            for c in range(count):
                out = put_field(put(out, glue.texts[c]), &fields[c], fields[c].values[row], nothing)
            out = put(out, glue.texts[count])
    try:
        return start[:out - start].decode()
    finally:
        free(start)


def join_words(list lines not None, word_of):
    """The text of each line, which is None or else the bytes of 16-bit codes.

    `word_of(code)` is called once for each code, and gives at most seven ASCII characters. Spaces
    go between the words.
    """
    cdef bytes line, word
    cdef uint16_t code = 0
    cdef Py_ssize_t i, longest = max([len(line) for line in lines if line is not None], default=0)
    owners = bytearray(CODES * WORD_SIZE), bytearray(CODES), bytearray(longest // 2 * WORD_SIZE + 1)
    cdef char* words = owners[0]
    cdef uint8_t* sizes = owners[1]  # 0 for a code that has not been met
    cdef char* start = owners[2]
    cdef const char* codes
    cdef char* out
    texts = []
    for line in tuple(lines):
        if line is None:
            texts.append(None)
            continue
        codes, out = line, start
        for i in range(len(line) // 2):
            memcpy(&code, codes + 2 * i, 2)
            if not sizes[code]:
                word = word_of(code).encode("ascii") + b" "
                if len(word) > WORD_SIZE:
                    raise ValueError("a word is too long")
                memcpy(words + code * WORD_SIZE, <const char*>word, len(word))
                sizes[code] = len(word)
            memcpy(out, words + code * WORD_SIZE, WORD_SIZE)  # a fixed size is one instruction
            out += sizes[code]
        texts.append(start[:max(out - start - 1, 0)].decode())
    return texts
