"""The loops that put a table's text together. Python has already worded each label."""

from libc.stdint cimport int64_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef enum:
    MOST_DIGITS = 19  # of an int64

cdef struct Text:
    const char* start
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


cdef class Labels:
    """Some bytes objects, in a form that can be read without the GIL."""

    cdef tuple owners
    cdef Text* texts
    cdef Py_ssize_t count

    def __cinit__(self, labels):
        cdef bytes label
        self.owners = tuple(labels)
        self.texts = <Text*>calloc(len(self.owners) + 1, sizeof(Text))
        if self.texts == NULL:
            raise MemoryError
        for label in self.owners:
            self.texts[self.count] = Text(label, len(label))
            self.count += 1

    def __dealloc__(self):
        free(self.texts)


cdef struct Field:
    const int64_t* values
    const Text* labels  # NULL where the values are written as numbers


def join_rows(list columns not None, list between not None, bytes null not None):
    """The text of some rows.

    A column is (values, labels). A value is an index of `labels`, or a number if that is None, and
    a negative one is written as `null`. `between` has the text before each field, and that which
    ends a row. Nobody may change the values meanwhile.
    """
    cdef Labels glue = Labels(between), labels
    cdef Text nothing = Text(null, len(null))
    cdef const int64_t[::1] values
    cdef Py_ssize_t c, row, count = len(columns), rows = len(columns[0][0])
    cdef Py_ssize_t room = rows * sum(map(len, between))
    cdef int64_t value
    cdef char* out
    if glue.count != count + 1 or any([len(column[0]) != rows for column in columns]):
        raise ValueError("the columns do not fit together")
    if not rows:
        return ""
    memory, kept = bytearray(count * sizeof(Field)), []
    cdef Field* fields = <Field*><char*>memory
    for c in range(count):
        values, names = columns[c]
        fields[c] = Field(&values[0], NULL)
        if names is None:
            room += rows * max(<Py_ssize_t>MOST_DIGITS, nothing.size)
            continue
        labels = Labels(names)
        kept.append(labels)
        fields[c].labels = labels.texts
        for row in range(rows):
            if values[row] >= labels.count:
                raise ValueError("a code has no label")
            room += nothing.size if values[row] < 0 else labels.texts[values[row]].size
    text = bytearray(room)
    cdef char* start = text
    with nogil:
        out = start
        for row in range(rows):
            for c in range(count):
                out = put(out, glue.texts[c])
                value = fields[c].values[row]
                if value < 0:
                    out = put(out, nothing)
                elif fields[c].labels == NULL:
                    out = put_number(out, value)
                else:
                    out = put(out, fields[c].labels[value])
            out = put(out, glue.texts[count])
    return start[:out - start].decode()


def join_words(list lines not None, list words not None):
    """The text of each line, which is None or else the bytes of 16-bit indexes of `words`.

    A word has at most seven bytes. Spaces go between them.
    """
    cdef Labels labels = Labels([word.ljust(8) for word in words])
    cdef bytes sizes = bytes([len(word) + 1 for word in words]), line
    cdef const char* size = sizes
    cdef const char* codes
    cdef char* start
    cdef char* out
    cdef uint16_t code = 0
    cdef Py_ssize_t i
    if max(sizes, default=0) > 8:
        raise ValueError("a word is too long")
    room = bytearray(4 * max([len(line) for line in lines if line is not None], default=0) + 8)
    start, texts = room, []
    for line in lines:
        if line is None:
            texts.append(None)
            continue
        codes, out = line, start
        for i in range(len(line) // 2):
            memcpy(&code, codes + 2 * i, 2)
            if code >= labels.count:
                raise ValueError("a code has no word")
            memcpy(out, labels.texts[code].start, 8)  # a fixed size is one instruction
            out += size[code]
        texts.append(start[:max(out - start - 1, 0)].decode())
    return texts
