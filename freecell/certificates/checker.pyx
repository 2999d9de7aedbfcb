"""Runs check.c on bytes from Python. It adds nothing to the check."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef extern from * nogil:
    """
    #define CHECK_WITHOUT_MAIN
    #include "check.c"
    """
    enum:
        CARDS
        NONE
        MAX_COLUMNS
        MAX_CELLS
        BYTES_PER_RECORD

    ctypedef struct Proof:
        int columns, cells, build, fill, unlimited_runs
        uint8_t column[MAX_COLUMNS][CARDS + 1]
        uint8_t cell[MAX_CELLS]
        uint32_t count
        uint64_t max_memory
        int (*read_byte)(void* caller) noexcept nogil
        int (*go_on)(void* caller) noexcept nogil
        void* caller

    const char* check(Proof* proof)
    bint is_unchecked(const char* fault)


@cython.final
cdef class Checker:
    """One check of the bytes that an iterator gives in blocks. It calls `watch` now and then."""

    cdef Proof proof
    cdef object blocks
    cdef object watch
    cdef bytes block
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef object error  # raised by the iterator, by `watch` or by a signal's handler
    cdef readonly str fault
    cdef readonly bint unchecked  # the fault is a lack of memory

    def __cinit__(self, blocks, uint64_t max_memory, watch):
        cdef const char* fault
        self.blocks, self.watch = blocks, watch
        self.proof.max_memory = max_memory
        self.proof.read_byte = read_byte
        self.proof.go_on = go_on
        self.proof.caller = <void*>self
        with nogil:
            fault = check(&self.proof)
        error, self.error = self.error, None
        if error is not None:
            raise error
        self.fault = None if fault == NULL else fault.decode()
        self.unchecked = is_unchecked(fault)

    @property
    def memory(self):
        """The bytes that the certificate's records need."""
        return <uint64_t>self.proof.count * BYTES_PER_RECORD

    def start(self):
        """The columns, cells, and numbers of the rules for building, filling and runs."""
        cdef Proof* p = &self.proof
        cdef int i
        if self.fault is not None:
            raise ValueError("an invalid certificate has no start")
        columns = [p.column[i][:CARDS + 1].partition(bytes([NONE]))[0] for i in range(p.columns)]
        cells = [None if p.cell[i] == NONE else p.cell[i] for i in range(p.cells)]
        return columns, cells, p.build, p.fill, p.unlimited_runs

    cdef bint refill(self) noexcept:
        try:
            self.watch()
            self.block = next(self.blocks, b"")
            self.at = self.block
            self.end = self.at + len(self.block)
        except BaseException as error:
            self.error = error
        return self.at != self.end


cdef int read_byte(void* caller) noexcept nogil:
    cdef const uint8_t** at = &(<Checker>caller).at
    if at[0] == (<Checker>caller).end:
        with gil:
            if (<Checker>caller).error is not None or not (<Checker>caller).refill():
                return -1
    cdef int value = at[0][0]
    at[0] += 1
    return value


cdef int go_on(void* caller) noexcept with gil:
    try:
        PyErr_CheckSignals()
        (<Checker>caller).watch()
    except BaseException as error:
        (<Checker>caller).error = error
    return (<Checker>caller).error is None
