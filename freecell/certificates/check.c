/* Checks a certificate that a position of FreeCell, or of one of its relatives, cannot be won.

       cc -O2 check.c -o check
       xz -dc FILE | ./check [MIB]

   It prints the position and exits with 0 if the certificate is valid, and exits with 1 if it is
   not. It uses at most MIB mebibytes (1024 by default) for records; if those are too few, it exits
   with 3 and no verdict. It shares no code with the solver.

   A certificate is a list of records, and each record stands for a set of positions. It is valid if
   the start is in a listed set, no listed set holds a win, and every move from a listed set leads
   into a listed set. docs/certificates.md gives the format, and argues each point on which the
   check relies. Nothing in the input is trusted. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Cards, rules and sets of positions ---- */

/* A card is 4 * rank + suit, with aces as rank 0 and the suits in the order C, D, H, S. */
enum { CARDS = 52, NONE = 52, KING = 12, MAX_COLUMNS = 18, MAX_CELLS = 10 };
enum { ALTERNATE, SAME_SUIT, ANY_SUIT };
enum { FILL_ANY, FILL_KINGS, FILL_NONE };

/* Where a card is. A card's parents are the cards that it fits on, and it is their child. A card
   is stuck if it lies where no move could have put it, so it lies as it did at the start. */
enum {
    HOME,       /* on its foundation */
    FIXED,      /* stuck, or somewhere under a stuck card */
    CELL,       /* in a cell */
    TABLE,      /* at the bottom of a column, and not FIXED */
    LOOSE,      /* anywhere but HOME or FIXED */
    SHAPE,      /* in a stored record, FIXED; it marks the record as a shape */
    ON = 8,     /* ON + s: on its parent of suit s, and not FIXED */
    EITHER = 12 /* on one or the other of its two parents, and not FIXED */
};

/* All the positions in which each card is where `at` says. at[NONE] is always HOME. A set whose
   cards are all HOME, FIXED or LOOSE is an outline. A shape, for building on any suit, also holds
   each position that differs only by swapping lookalikes: cards of one rank, not HOME or FIXED. */
typedef struct {
    uint8_t at[CARDS + 1], is_shape;
} Set;

/* A set as it is stored, with two cards in a byte. */
typedef struct {
    uint8_t pair[CARDS / 2];
} Record;

typedef struct {
    int columns, cells, build, fill, unlimited_runs;
    uint8_t column[MAX_COLUMNS][CARDS + 1]; /* the start, deepest card first, up to a NONE */
    uint8_t cell[MAX_CELLS];
    uint8_t below[CARDS], above[CARDS];           /* a card's neighbours at the start, or NONE */
    uint8_t parents[CARDS][5], children[CARDS][5]; /* each list ends with NONE */

    uint32_t count;
    Record *records;        /* numbered from 1 */
    uint32_t *first, *next; /* a hash table: chains of record numbers, each ending with 0 */

    /* The caller sets these. */
    uint64_t max_memory;
    int (*read_byte)(void *caller); /* negative at the end of the input */
    int (*go_on)(void *caller);     /* asked now and then, if not NULL; zero ends the check */
    void *caller;
} Proof;

static int rank(int c) { return c / 4; }
static int suit(int c) { return c % 4; }
static int is_red(int c) { return suit(c) == 1 || suit(c) == 2; }

static int fits(const Proof *p, int c, int parent) {
    if (rank(parent) != rank(c) + 1) return 0;
    if (p->build == ALTERNATE) return is_red(c) != is_red(parent);
    return p->build == ANY_SUIT || suit(c) == suit(parent);
}

static int may_fill(const Proof *p, int c) {
    return p->fill == FILL_ANY || (p->fill == FILL_KINGS && rank(c) == KING);
}

static int is_next_home(const Set *s, int c) {
    return s->at[c] != HOME && (rank(c) == 0 || s->at[c - 4] == HOME);
}

/* Whether a card is in a cell or in the run at the top of a column. */
static int is_exposed(const Proof *p, const Set *s, int c) {
    return s->at[c] != HOME && s->at[p->above[c]] != FIXED;
}

/* A bare card has none on it. False only if this one is bare in no position of the set. */
static int may_be_bare(const Proof *p, const Set *s, int c) {
    const uint8_t *child = p->children[c];
    if (!is_exposed(p, s, c)) return 0;
    /* Two children that both lie on parents leave neither of their two parents bare. */
    if (p->build == ALTERNATE && rank(c) > 0 && s->at[child[0]] >= ON && s->at[child[1]] >= ON)
        return 0;
    for (; *child != NONE; child++)
        if (s->at[*child] == ON + suit(c)) return 0;
    return 1;
}

static int empty_columns(const Proof *p, const Set *s) {
    int empty = p->columns;
    for (int c = 0; c < CARDS; c++)
        empty -= s->at[c] == TABLE || (s->at[c] == FIXED && p->below[c] == NONE);
    return empty;
}

/* Card c and those under it have no stuck card above them. Down to the next stuck card, they are
   no longer FIXED. */
static void unfix(const Proof *p, Set *s, int c) {
    for (; c != NONE; c = p->below[c]) {
        int below = p->below[c];
        if (below == NONE ? !may_fill(p, c) : !fits(p, c, below)) return;
        s->at[c] = below == NONE ? TABLE : ON + suit(below);
    }
}

/* Move an exposed card. Where runs are unlimited, it takes the cards on it along to a column.
   Otherwise it was bare, so a child that lay on EITHER parent lay on the other one. */
static void move(const Proof *p, Set *s, int c, int to) {
    if (!p->unlimited_runs || to == HOME || to == CELL)
        for (const uint8_t *child = p->children[c]; *child != NONE; child++)
            if (s->at[*child] == EITHER) s->at[*child] = ON + 3 - suit(c);
    if (s->at[c] == FIXED) unfix(p, s, p->below[c]);
    s->at[c] = to;
}

/* Whether these are one card, or two that a shape does not tell apart. */
static int are_alike(const Set *s, int a, int b) {
    return a == b || (s->is_shape && rank(a) == rank(b) && s->at[a] > FIXED && s->at[b] > FIXED);
}

/* Let two such cards change places. The cards on them stay where they are. */
static void swap(const Proof *p, Set *s, int a, int b) {
    int at = s->at[a];
    s->at[a] = s->at[b];
    s->at[b] = at;
    for (const uint8_t *child = p->children[a]; *child != NONE; child++)
        if (s->at[*child] == ON + suit(a) || s->at[*child] == ON + suit(b))
            s->at[*child] ^= suit(a) ^ suit(b);
}

/* ---- Finding a set in the list. A fault here could lose a record, but not invent one. ---- */

enum { LONGEST_CHAIN = 4096, BYTES_PER_RECORD = 32 };

/* Orders lookalikes by what they lie on, and then by the length of the run on them. */
static int sorting_key(const Proof *p, const Set *s, int c) {
    for (const uint8_t *child = p->children[c]; *child != NONE; child++)
        if (s->at[*child] == ON + suit(c))
            return 16 * s->at[c] + sorting_key(p, s, *child) % 16 + 1;
    return 16 * s->at[c];
}

/* A shape has its lookalikes sorted, so that it is always stored in the same way. */
static Record to_record(const Proof *p, Set s) {
    Record r;
    for (int a = CARDS - 1; a >= 0 && s.is_shape; a--)
        for (int b = 4 * rank(a); b < a; b++)
            if (are_alike(&s, a, b) && sorting_key(p, &s, a) < sorting_key(p, &s, b))
                swap(p, &s, a, b);
    for (int c = 0; c < CARDS && s.is_shape; c++)
        if (s.at[c] == FIXED) s.at[c] = SHAPE;
    for (int i = 0; i < CARDS / 2; i++) r.pair[i] = s.at[2 * i] << 4 | s.at[2 * i + 1];
    return r;
}

static Set unmarked(Set s) {
    for (int c = 0; c < CARDS; c++)
        if (s.at[c] == SHAPE) s.at[c] = FIXED, s.is_shape = 1;
    return s;
}

static Set to_set(const Record *r) {
    Set s = {{HOME}, 0};
    for (int i = 0; i < CARDS / 2; i++) {
        s.at[2 * i] = r->pair[i] >> 4;
        s.at[2 * i + 1] = r->pair[i] & 15;
    }
    return unmarked(s);
}

/* A record with an EITHER is filed without regard to which parent any card lies on. */
static uint32_t *chain(const Proof *p, const Record *r, int any_parent) {
    uint64_t words[4] = {0}, hash = any_parent;
    memcpy(words, r, sizeof *r);
    for (int i = 0; i < 4; i++) {
        uint64_t on_parent = words[i] >> 3 & 0x1111111111111111;
        hash = (hash ^ (any_parent ? words[i] | 7 * on_parent : words[i])) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 31;
    }
    return &p->first[(hash >> 32) * (p->count / 2 + 1) >> 32];
}

static int includes(const Record *r, const Set *s) {
    for (int c = 0; c < CARDS; c++) {
        int at = c % 2 ? r->pair[c / 2] & 15 : r->pair[c / 2] >> 4;
        if (at != s->at[c] && !(at == EITHER && s->at[c] >= ON)) return 0;
    }
    return 1;
}

static int is_listed(const Proof *p, const Set *s, int any_parent) {
    Record r = to_record(p, *s);
    uint32_t n = *chain(p, &r, any_parent);
    for (int tries = 0; n && tries < LONGEST_CHAIN; n = p->next[n], tries++)
        if (!memcmp(&p->records[n], &r, sizeof r) || (any_parent && includes(&p->records[n], s)))
            return 1;
    return 0;
}

/* ---- The argument ---- */

/* Horne's rule: a card may go home without loss if nothing but an ace could still lie on it. A
   shape does not say which lookalike is where, so they wait for the aces too, and go together. */
static int is_safe(const Proof *p, const Set *s, int c) {
    int waits = s->is_shape && s->at[c] != FIXED;
    if (!is_next_home(s, c) || !is_exposed(p, s, c)) return 0;
    for (const uint8_t *child = p->children[c]; *child != NONE; child++)
        if (s->at[*child] != HOME && (rank(*child) > 0 || waits)) return 0;
    return 1;
}

/* The lowest card goes first, so an ace leaves before the two under it. */
static void send_safe_cards(const Proof *p, Set *s) {
    for (int c = 0; c < CARDS; c++)
        if (is_safe(p, s, c)) {
            move(p, s, c, HOME);
            c = -1;
        }
}

/* Whether a listed set holds these positions, once their safe cards have gone home. It looks for
   the set itself, then for its shape, and then for its outline. */
static int is_covered(const Proof *p, Set s) {
    send_safe_cards(p, &s);
    if (!s.is_shape && (is_listed(p, &s, 1) || is_listed(p, &s, 0))) return 1;
    s.is_shape = p->build == ANY_SUIT;
    if (s.is_shape && is_listed(p, &s, 0)) return 1;
    if (s.is_shape) {
        s.is_shape = 0; /* all its positions have one outline, so any of them will do */
        send_safe_cards(p, &s);
    }
    for (int c = 0; c < CARDS; c++)
        if (s.at[c] > FIXED) s.at[c] = LOOSE;
    return is_listed(p, &s, 0);
}

static int is_covered_after(const Proof *p, Set s, int c, int to) {
    move(p, &s, c, to);
    return is_covered(p, s);
}

/* Whether every move from a set with no LOOSE card leads into a listed set. */
static int moves_are_covered(const Proof *p, const Set *s) {
    int free_cells = p->cells, empty = empty_columns(p, s);
    uint8_t bare[CARDS];
    for (int c = 0; c < CARDS; c++) {
        free_cells -= s->at[c] == CELL;
        bare[c] = may_be_bare(p, s, c);
    }
    for (int c = 0; c < CARDS; c++) {
        int targets[4], count = 0;
        for (int b = 4 * rank(c); bare[c] && b < 4 * rank(c) + 4; b++)
            if (is_next_home(s, b) && are_alike(s, b, c)) {
                Set swapped = *s;
                swap(p, &swapped, b, c);
                if (!is_covered_after(p, swapped, b, HOME)) return 0;
            }
        if (bare[c] && free_cells > 0 && s->at[c] != CELL && !is_covered_after(p, *s, c, CELL))
            return 0;
        if (!bare[c] && !(p->unlimited_runs && is_exposed(p, s, c))) continue;
        if (empty > 0 && may_fill(p, c) && !is_covered_after(p, *s, c, TABLE)) return 0;
        for (const uint8_t *parent = p->parents[c]; *parent != NONE; parent++)
            if (bare[*parent] && s->at[*parent] != CELL) targets[count++] = ON + suit(*parent);
        if (p->build == ALTERNATE && count == 2 && is_covered_after(p, *s, c, EITHER)) continue;
        for (int i = 0; i < count; i++)
            if (!is_covered_after(p, *s, c, targets[i])) return 0;
    }
    return 1;
}

/* Cards of one rank that fit on the same parents are a kind. Kinds form lines from king to ace:
   two lines of twins, four of single cards, or one of whole ranks. */
static int line_of(const Proof *p, int c) {
    return p->build == ALTERNATE ? (rank(c) + is_red(c)) % 2 : p->build == SAME_SUIT ? suit(c) : 0;
}

/* What moving a card asks of an outline's position. */
enum { BARE_IN_PLACE, PLACED_BARE, PLACED };

/* Whether an outline's LOOSE cards can be laid out with `card` bare where it lies, or with a place
   for it among them. It tries every way, a kind at a time: fewest[open][used] is the fewest cells
   that leave `open` parents for the next kind and take `used` of the empty columns. */
static int has_room(const Proof *p, const Set *s, int card, int need) {
    enum { IMPOSSIBLE = 99 };
    int empty = empty_columns(p, s);
    int lines = p->build == ALTERNATE ? 2 : p->build == SAME_SUIT ? 4 : 1;
    uint8_t fewest[5][MAX_COLUMNS + 1], next[5][MAX_COLUMNS + 1];
    memset(fewest, IMPOSSIBLE, sizeof fewest);
    fewest[0][0] = 0;
    for (int line = 0; line < lines; line++)
        for (int r = KING; r >= 0; r--) {
            int loose = 0, stuck = 0, bare = 0;
            for (int c = 4 * r; c < 4 * r + 4; c++) {
                if (line_of(p, c) != line) continue;
                loose += c == card ? need == PLACED : s->at[c] == LOOSE;
                bare += c == card && need == PLACED_BARE;
                stuck += c != card && s->at[c] == FIXED && is_exposed(p, s, c);
            }
            memset(next, IMPOSSIBLE, sizeof next);
            for (int open = 0; open <= 4 / lines; open++)
                for (int used = 0; used <= empty; used++) {
                    if (fewest[open][used] > p->cells) continue;
                    /* x loose cards and y bare ones go on columns, and the others in cells. */
                    for (int x = 0; x <= loose; x++)
                        for (int y = 0; y <= bare; y++) {
                            int starts = x + y > open ? x + y - open : 0;
                            int cells = fewest[open][used] + loose - x + bare - y;
                            if (used + starts > empty || (starts && !may_fill(p, 4 * r))) continue;
                            uint8_t *best = &next[r > 0 ? x + stuck : 0][used + starts];
                            if (cells < *best) *best = cells;
                        }
                }
            memcpy(fewest, next, sizeof fewest);
        }
    for (int used = 0; used <= empty; used++)
        if (fewest[0][used] <= p->cells) return 1;
    return 0;
}

/* Whether every move from an outline leads into a listed set. Only two kinds of move leave the
   outline itself: a card goes home, or a FIXED card moves. */
static int outline_is_covered(const Proof *p, const Set *s) {
    for (int c = 0; c < CARDS; c++) {
        if (!is_exposed(p, s, c)) continue;
        if (is_next_home(s, c) && !is_covered_after(p, *s, c, HOME) &&
            has_room(p, s, c, s->at[c] == FIXED ? BARE_IN_PLACE : PLACED_BARE))
            return 0;
        if (s->at[c] == FIXED && !is_covered_after(p, *s, c, LOOSE) &&
            has_room(p, s, c, p->unlimited_runs ? PLACED : PLACED_BARE))
            return 0;
    }
    return 1;
}

static int is_closed(const Proof *p, const Set *s) {
    int is_outline = 1;
    for (int c = 0; c < CARDS; c++) is_outline &= s->at[c] <= FIXED || s->at[c] == LOOSE;
    if (is_outline && outline_is_covered(p, s)) return 1;
    return !memchr(s->at, LOOSE, CARDS) && moves_are_covered(p, s);
}

/* ---- Reading. Each function returns NULL, or what is wrong. ---- */

static const char CUT[] = "it is cut short";
static const char OVER_LIMIT[] = "it has more records than the memory limit allows";
static const char NO_MEMORY[] = "the system has too little memory for it";
static const char BAD_START[] = "its starting position is not a legal one";

static int byte(Proof *p) { return p->read_byte(p->caller); }

static const char *read_rules(Proof *p) {
    int *rules[] = {&p->columns, &p->cells, &p->build, &p->fill, &p->unlimited_runs};
    const int most[] = {MAX_COLUMNS, MAX_CELLS, ANY_SUIT, FILL_NONE, 1};
    for (const char *text = "FreeCell certificate "; *text; text++)
        if (byte(p) != *text) return "it does not start as a certificate does";
    if (byte(p) != '1' || byte(p) != '\n') return "its format is not version 1";
    for (int i = 0; i < 5; i++) {
        if ((*rules[i] = byte(p)) < 0) return CUT;
        if (*rules[i] > most[i] || p->columns < 4) return "its rules are unknown";
    }
    for (int c = 0; c < CARDS; c++) {
        uint8_t *parent = p->parents[c], *child = p->children[c];
        for (int other = 0; other < CARDS; other++) {
            if (fits(p, c, other)) *parent++ = other;
            if (fits(p, other, c)) *child++ = other;
        }
        *parent = *child = p->below[c] = p->above[c] = NONE;
    }
    return NULL;
}

/* A card that is in no column or cell is home. */
static const char *read_start(Proof *p, Set *s) {
    int c;
    memset(s, HOME, sizeof *s);
    for (int i = 0; i < p->columns; i++) {
        int top = NONE, depth = 0;
        for (; (c = byte(p)) != NONE; top = c) {
            if (c < 0) return CUT;
            if (c > NONE || s->at[c] != HOME) return BAD_START;
            s->at[c] = FIXED;
            p->column[i][depth++] = c;
            p->below[c] = top;
            if (top != NONE) p->above[top] = c;
        }
        p->column[i][depth] = NONE;
        unfix(p, s, top);
    }
    for (int i = 0; i < p->cells; i++) {
        if ((c = byte(p)) < 0) return CUT;
        if (c > NONE || s->at[c] != HOME) return BAD_START;
        if (c != NONE) s->at[c] = CELL;
        p->cell[i] = c;
    }
    for (c = 4; c < CARDS; c++)
        if (s->at[c] == HOME && s->at[c - 4] != HOME) return BAD_START;
    return NULL;
}

/* A record is the one before it with some cards changed, and must sort after it. */
static const char *read_record(Proof *p, Set *s) {
    Set before = *s;
    for (int last = -1, c; (c = byte(p)) != NONE; last = c) {
        int at = byte(p);
        if (c < 0 || at < 0) return CUT;
        if (c <= last || c > NONE || at > EITHER || (at > SHAPE && at < ON) ||
            (at == EITHER && p->build != ALTERNATE) || (at == SHAPE && p->build != ANY_SUIT))
            return "a record is malformed";
        s->at[c] = at;
    }
    if (memcmp(s, &before, sizeof before) <= 0) return "its records are out of order";
    /* A win has no FIXED card. */
    if (memchr(s->at, FIXED, CARDS) || memchr(s->at, SHAPE, CARDS)) return NULL;
    return "it lists a position that is as good as won";
}

static const char *read_records(Proof *p) {
    Set s = {{HOME}, 0};
    for (int i = 0; i < 4; i++) {
        int digit = byte(p);
        if (digit < 0) return CUT;
        p->count = p->count << 8 | digit;
    }
    if (p->count > p->max_memory / BYTES_PER_RECORD || p->count >> 31) return OVER_LIMIT;
    p->records = calloc(p->count + 1, sizeof *p->records);
    p->next = calloc(p->count + 1, sizeof *p->next);
    p->first = calloc(p->count / 2 + 1, sizeof *p->first);
    if (!p->records || !p->next || !p->first) return NO_MEMORY;
    for (uint32_t n = 1; n <= p->count; n++) {
        const char *fault = read_record(p, &s);
        if (fault) return fault;
        p->records[n] = to_record(p, unmarked(s));
        uint32_t *first = chain(p, &p->records[n], memchr(s.at, EITHER, CARDS) != NULL);
        p->next[n] = *first;
        *first = n;
    }
    return byte(p) < 0 ? NULL : "it goes on after its last record";
}

static const char *read_and_check(Proof *p) {
    Set start;
    const char *fault;
    if ((fault = read_rules(p)) || (fault = read_start(p, &start)) || (fault = read_records(p)))
        return fault;
    if (!is_covered(p, start)) return "its starting position is not in its list";
    for (uint32_t n = 1; n <= p->count; n++) {
        Set s = to_set(&p->records[n]);
        if (!is_closed(p, &s)) return "a move leads out of its list of positions";
        if (n % 4096 == 0 && p->go_on && !p->go_on(p->caller)) return "the check was stopped";
    }
    return NULL;
}

/* NULL if the certificate is valid. All of *p but the caller's fields must be zero. */
static const char *check(Proof *p) {
    const char *fault = read_and_check(p);
    free(p->records);
    free(p->next);
    free(p->first);
    return fault;
}

/* Whether check() gave up with this fault, and so says nothing of the certificate. */
static int is_unchecked(const char *fault) { return fault == OVER_LIMIT || fault == NO_MEMORY; }

/* ---- The program. The Python package leaves this out, and calls check() itself. ---- */

#ifndef CHECK_WITHOUT_MAIN
static int read_input(void *file) { return getc((FILE *)file); }

static void print_card(int c) {
    if (c == NONE) printf(" -");
    else printf(" %c%c", "A23456789TJQK"[rank(c)], "CDHS"[suit(c)]);
}

static void print_start(const Proof *p) {
    const char *builds[] = {"alternate", "suit", "any"}, *fills[] = {"any", "kings", "none"};
    int height[4] = {13, 13, 13, 13};
    for (int i = 0; i < p->cells; i++) height[suit(p->cell[i])] -= p->cell[i] != NONE;
    for (int i = 0; i < p->columns; i++)
        for (const uint8_t *c = p->column[i]; *c != NONE; c++) height[suit(*c)]--;
    printf("Foundations:");
    for (int s = 0; s < 4; s++) printf(" %c-%c", "CDHS"[s], "0A23456789TJQK"[height[s]]);
    printf("\nFreecells:");
    for (int i = 0; i < p->cells; i++) print_card(p->cell[i]);
    for (int i = 0; i < p->columns; i++) {
        printf("\n:");
        for (const uint8_t *c = p->column[i]; *c != NONE; c++) print_card(*c);
    }
    printf("\nRules: columns=%d cells=%d build=%s fill=%s runs=%s\n", p->columns, p->cells,
           builds[p->build], fills[p->fill], p->unlimited_runs ? "unlimited" : "limited");
}

int main(int argc, char **argv) {
    char *end = "";
    unsigned long mebibytes = argc > 1 ? strtoul(argv[1], &end, 10) : 1024;
    if (argc > 2 || *end || mebibytes < 1 || mebibytes > 1 << 20) {
        fprintf(stderr, "usage: xz -dc FILE | %s [MIB]\n", argv[0]);
        return 2;
    }
    Proof p = {.max_memory = (uint64_t)mebibytes << 20, .read_byte = read_input, .caller = stdin};
    const char *fault = check(&p);
    if (fault) {
        printf("%s: %s.\n", is_unchecked(fault) ? "Not checked" : "Invalid certificate", fault);
        return is_unchecked(fault) ? 3 : 1;
    }
    printf("Valid certificate: this position cannot be won.\n");
    print_start(&p);
    return 0;
}
#endif
