/* The network's forward pass. python_kernel.py is the plain version, and gives the same integers.
 * layers.py describes the layers, and features.py the lists of features.
 *
 * The first layer sums one row of weights for each feature's value, which would be most of the
 * work. But states that are evaluated one after another differ little. So the sums are kept between
 * calls, and only the rows of the features that changed are swapped. The sums wrap at 16 bits, so
 * the result is exact, and does not depend on which states came before.
 *
 * The loops are plain C, shaped so that compilers vectorise them. They are compiled for the
 * baseline of the platform (SSE2, NEON), and on x86 also for AVX2 and AVX-512, which are chosen at
 * run time.
 */
#include <Python.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && defined(__x86_64__)
#define HAS_AVX_VARIANTS 1
#endif
#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static __forceinline
#define restrict __restrict
#endif

/* Without the GIL, threads that share a kernel take turns. Before 3.13 there is always the GIL. */
#if PY_VERSION_HEX < 0x030D0000
#define Py_BEGIN_CRITICAL_SECTION(object) {
#define Py_END_CRITICAL_SECTION() }
#endif

/* All but the last two must equal the constants of the same names in layers.py and features.py. */
enum {
    MAX_PLAYERS = 5,
    MAX_FEATURES = 96,
    MAX_SLOTS = 63,
    MAX_HIDDEN = 768,
    HIDDEN_STEP = 128,
    SUMMARY = 48,
    MIXED = 64,
    SEAT_OUTPUTS = 3,
    UNIT_BITS = 9,
    WEIGHT_BITS = 10,
    MAX_ROWS = 2048,
    CACHE_LINE = 64,
};
/* Indices of `Kernel.arrays`: the fields of `Layers` (_W weights, _B biases), then the inputs. */
enum { TABLE, PLAYER, SUMMARY_W, MIXED_W, OUTPUT_W, SUMMARY_B, MIXED_B, OUTPUT_B, LAYER_ARRAYS };
enum { VALUES = LAYER_ARRAYS, LIMITS, SLOTS, ARRAYS };

/* A kernel's working memory. An index of [2] is the kind of list: TABLE or PLAYER. */
typedef struct {
    int16_t sums[1 + MAX_PLAYERS][MAX_HIDDEN];
    int16_t units[MAX_PLAYERS][MIXED + MAX_HIDDEN]; /* what outputs read: mixed, then hidden */
    int16_t summaries[MAX_PLAYERS][SUMMARY];
    int16_t around[MAX_PLAYERS][4 * SUMMARY];
    int16_t zeros[MAX_HIDDEN];
    int64_t summed[1 + MAX_PLAYERS][MAX_FEATURES]; /* the values that `sums` stand for */
    int64_t limits[2][MAX_FEATURES];
    int64_t slots[MAX_SLOTS]; /* a copy, which no other thread changes once it is checked */
    int first_rows[2][MAX_FEATURES];
    int lengths[2];
} Memory;

typedef struct Kernel Kernel;
typedef void Pass(Kernel *, int players, int seat, int slots, int32_t *outputs);

struct Kernel {
    PyObject_HEAD
    Py_buffer arrays[ARRAYS];
    void *allocation;
    Memory *memory;
    Pass *pass;
    int hidden, outputs;
};

INLINE const int16_t *weights(const Kernel *self, int array) { return self->arrays[array].buf; }
INLINE const int64_t *inputs(const Kernel *self, int array) { return self->arrays[array].buf; }
INLINE int16_t lesser(int16_t a, int16_t b) { return a < b ? a : b; }
INLINE int16_t greater(int16_t a, int16_t b) { return a > b ? a : b; }

/* Add two rows to `sum` and subtract two. Two swaps at once halve its loads and stores. */
INLINE void swap_rows(int16_t *restrict sum, const int16_t *added, const int16_t *removed,
                      const int16_t *also_added, const int16_t *also_removed, size_t hidden) {
    for (size_t i = 0; i < hidden; i++) {
        sum[i] += added[i] - removed[i] + also_added[i] - also_removed[i];
    }
}

/* Bring one list's sum up to date. List 0 is the table's, and the others are the players'. */
INLINE void update_sum(Kernel *self, int list, size_t hidden) {
    Memory *memory = self->memory;
    const int kind = list > 0;
    const int64_t *values = inputs(self, VALUES) + list * MAX_FEATURES;
    const int16_t *zeros = memory->zeros, *added[MAX_ROWS], *removed[MAX_ROWS];
    int swaps = 0;

    for (int feature = 0; feature < memory->lengths[kind]; feature++) {
        int64_t old = memory->summed[list][feature], now = values[feature];
        if (old == now) continue;
        memory->summed[list][feature] = now;
        const int64_t limit = memory->limits[kind][feature];
        const int16_t *rows = weights(self, kind) + memory->first_rows[kind][feature] * hidden;
        if (limit > 0) {
            old = old < limit ? old : limit;
            now = now < limit ? now : limit;
            added[swaps] = now > 0 ? rows + (now - 1) * hidden : zeros;
            removed[swaps] = old > 0 ? rows + (old - 1) * hidden : zeros;
            swaps += added[swaps] != removed[swaps];
            continue;
        }
        uint64_t changed = (uint64_t)(old ^ now) & ((UINT64_C(1) << -limit) - 1);
        for (int member = 0; changed; changed >>= 1, member++) {
            while (!(changed & 255)) changed >>= 8, member += 8;
            const int is_in = now >> member & 1;
            added[swaps] = is_in ? rows + member * hidden : zeros;
            removed[swaps] = is_in ? zeros : rows + member * hidden;
            swaps += changed & 1;
        }
    }
    if (swaps % 2) added[swaps] = removed[swaps] = zeros;
    for (int swap = 0; swap < swaps; swap += 2) {
        swap_rows(memory->sums[list], added[swap], removed[swap], added[swap + 1],
                  removed[swap + 1], hidden);
    }
}

/* Write to `units` the sum of `table` and `player`, clipped to between 0 and 1, and squared. */
INLINE void activate(const int16_t *table, const int16_t *player, int16_t *restrict units,
                     size_t hidden) {
    for (size_t i = 0; i < hidden; i++) {
        const int16_t sum = lesser(greater((int16_t)(table[i] + player[i]), 0), 1 << UNIT_BITS);
        /* The square over 2**UNIT_BITS, as the high half of a product: one instruction. */
        const int16_t left = (int16_t)(sum << 4), right = (int16_t)(sum << 3);
        units[i] = (int16_t)((int32_t)left * right >> 16);
    }
}

/* Return `dot` plus `bias`, brought back to the scale of a unit. */
INLINE int32_t scaled(int32_t dot, int16_t bias) {
    return (dot + bias * (1 << UNIT_BITS)) >> WEIGHT_BITS;
}

/* Apply a dense layer to each seat's `in`, and write the results, clipped to between 0 and 2, to
 * `out`. Eight rows are done at once, so that they share the loads of the input. */
INLINE void dense(const int16_t *rows, const int16_t *biases, size_t width, size_t units,
                  size_t players, const int16_t *in, size_t in_stride, int16_t *out,
                  size_t out_stride) {
    for (size_t unit = 0; unit < units; unit += 8, rows += 8 * width) {
        for (size_t seat = 0; seat < players; seat++) {
            int32_t dots[8] = {0};
            for (size_t i = 0; i < width; i++) {
                for (size_t k = 0; k < 8; k++) dots[k] += in[seat * in_stride + i] * rows[k * width + i];
            }
            for (size_t k = 0; k < 8; k++) {
                const int32_t sum = scaled(dots[k], biases[unit + k]), top = 2 << UNIT_BITS;
                out[seat * out_stride + unit + k] = (int16_t)(sum < 0 ? 0 : sum > top ? top : sum);
            }
        }
    }
}

/* Gather the mixed layer's input for `seat`: its own summary, the next seat's, the previous
 * seat's, and the maximum over all its rivals'. */
INLINE void gather_around(Memory *memory, int players, int seat) {
    int16_t *around = memory->around[seat];
    const size_t size = sizeof memory->summaries[0];
    memcpy(around, memory->summaries[seat], size);
    memcpy(around + SUMMARY, memory->summaries[(seat + 1) % players], size);
    memcpy(around + 2 * SUMMARY, memory->summaries[(seat + players - 1) % players], size);
    int16_t most[SUMMARY] = {0};
    for (int rival = 0; rival < players; rival++) {
        if (rival == seat) continue;
        for (size_t i = 0; i < SUMMARY; i++) most[i] = greater(most[i], memory->summaries[rival][i]);
    }
    memcpy(around + 3 * SUMMARY, most, size);
}

/* Return output `number` for `seat`. */
INLINE int32_t output(const Kernel *self, int seat, int64_t number) {
    const size_t width = (MIXED + self->hidden) & -MIXED;
    const int16_t *row = weights(self, OUTPUT_W) + number * width;
    int32_t dot = 0;
    for (size_t i = 0; i < width; i++) dot += self->memory->units[seat][i] * row[i];
    return scaled(dot, weights(self, OUTPUT_B)[number]);
}

/* Run every layer. `outputs` gets each seat's own outputs, then `slots` logits for `actor`. */
INLINE void whole_pass(Kernel *self, int players, int actor, int slots, int32_t *outputs) {
    Memory *memory = self->memory;
    /* The mask changes nothing, but tells the compiler that the loops need no remainder code. */
    const size_t hidden = self->hidden & -HIDDEN_STEP;
    for (int list = 0; list <= players; list++) update_sum(self, list, hidden);
    for (int seat = 0; seat < players; seat++) {
        activate(memory->sums[0], memory->sums[1 + seat], memory->units[seat] + MIXED, hidden);
    }
    dense(weights(self, SUMMARY_W), weights(self, SUMMARY_B), hidden, SUMMARY, players,
          memory->units[0] + MIXED, MIXED + MAX_HIDDEN, memory->summaries[0], SUMMARY);
    for (int seat = 0; seat < players; seat++) gather_around(memory, players, seat);
    dense(weights(self, MIXED_W), weights(self, MIXED_B), 4 * SUMMARY, MIXED, players,
          memory->around[0], 4 * SUMMARY, memory->units[0], MIXED + MAX_HIDDEN);
    for (int seat = 0; seat < players; seat++) {
        for (int number = 0; number < SEAT_OUTPUTS; number++) *outputs++ = output(self, seat, number);
    }
    for (int slot = 0; slot < slots; slot++) {
        *outputs++ = output(self, actor, SEAT_OUTPUTS + memory->slots[slot]);
    }
}

static void baseline_pass(Kernel *self, int players, int seat, int slots, int32_t *outputs) {
    whole_pass(self, players, seat, slots, outputs);
}

#ifdef HAS_AVX_VARIANTS
__attribute__((target("avx2")))
static void avx2_pass(Kernel *self, int players, int seat, int slots, int32_t *outputs) {
    whole_pass(self, players, seat, slots, outputs);
}

__attribute__((target("avx512bw,avx512vl,avx512vnni")))
static void avx512_pass(Kernel *self, int players, int seat, int slots, int32_t *outputs) {
    whole_pass(self, players, seat, slots, outputs);
}
#endif

/* Return the fastest pass that this processor runs with vectors of at most `vector_bits`. AVX-512
 * is used only with VNNI, because the older processors that lack it slow their clock for AVX-512. */
static Pass *fastest_pass(int vector_bits) {
#ifdef HAS_AVX_VARIANTS
    if (vector_bits >= 512 && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni")) {
        return avx512_pass;
    }
    if (vector_bits >= 256 && __builtin_cpu_supports("avx2")) return avx2_pass;
#endif
    return baseline_pass;
}

/* Note where each feature's rows start in a list of this `kind`. Return the number of rows, or -1
 * if a limit or that number is too large. */
static int lay_out(Kernel *self, int kind) {
    Memory *memory = self->memory;
    const int64_t *limits = inputs(self, LIMITS) + kind * MAX_FEATURES;
    int rows = 1; /* the bias */
    for (int feature = 0; feature < MAX_FEATURES && limits[feature] != 0; feature++) {
        if (limits[feature] < -63 || limits[feature] > 63) return -1;
        memory->limits[kind][feature] = limits[feature];
        memory->first_rows[kind][feature] = rows;
        memory->lengths[kind] = feature + 1;
        rows += abs((int)limits[feature]);
    }
    return rows < MAX_ROWS ? rows : -1;
}

/* Return whether the arrays' lengths fit each other. If so, set `hidden` and `outputs`. */
static int arrays_fit(Kernel *self) {
    const Py_buffer *arrays = self->arrays;
    const Py_ssize_t lists = (1 + MAX_PLAYERS) * MAX_FEATURES * sizeof(int64_t);
    if (arrays[VALUES].len != lists || arrays[LIMITS].len != lists) return 0;
    if (arrays[SLOTS].len != MAX_SLOTS * sizeof(int64_t)) return 0;
    const Py_ssize_t hidden = arrays[SUMMARY_W].len / 2 / SUMMARY, outputs = arrays[OUTPUT_B].len / 2;
    if (hidden == 0 || hidden > MAX_HIDDEN || hidden % HIDDEN_STEP != 0) return 0;
    if (outputs < SEAT_OUTPUTS || outputs > INT16_MAX) return 0;
    const Py_ssize_t expected[LAYER_ARRAYS] = {
        lay_out(self, TABLE) * hidden, lay_out(self, PLAYER) * hidden, SUMMARY * hidden,
        MIXED * 4 * SUMMARY, outputs * (MIXED + hidden), SUMMARY, MIXED, outputs,
    };
    for (int array = 0; array < LAYER_ARRAYS; array++) {
        if (arrays[array].len != 2 * expected[array]) return 0;
    }
    self->hidden = (int)hidden;
    self->outputs = (int)outputs;
    return 1;
}

static void kernel_free(Kernel *self) {
    for (int array = 0; array < ARRAYS; array++) PyBuffer_Release(&self->arrays[array]);
    PyMem_Free(self->allocation);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *kernel_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    PyObject *given[ARRAYS];
    int vector_bits = 512;
    static char *names[] = {"", "", "", "", "vector_bits", NULL};
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "(OOOOOOOO)OOO|i", names, &given[0], &given[1],
                                     &given[2], &given[3], &given[4], &given[5], &given[6], &given[7],
                                     &given[VALUES], &given[LIMITS], &given[SLOTS], &vector_bits)) {
        return NULL;
    }
    Kernel *self = (Kernel *)type->tp_alloc(type, 0);
    if (!self) return NULL;
    for (int array = 0; array < ARRAYS; array++) {
        if (PyObject_GetBuffer(given[array], &self->arrays[array], PyBUF_SIMPLE) < 0) goto fail;
    }
    if (!(self->allocation = PyMem_Calloc(1, sizeof(Memory) + CACHE_LINE))) {
        PyErr_NoMemory();
        goto fail;
    }
    self->memory = (Memory *)(((uintptr_t)self->allocation + CACHE_LINE) & -(uintptr_t)CACHE_LINE);
    if (!arrays_fit(self)) {
        PyErr_SetString(PyExc_ValueError, "the layers do not fit each other or the features");
        goto fail;
    }
    for (int list = 0; list <= MAX_PLAYERS; list++) {
        memcpy(self->memory->sums[list], weights(self, list > 0), self->hidden * sizeof(int16_t));
    }
    self->pass = fastest_pass(vector_bits);
    return (PyObject *)self;
fail:
    Py_DECREF(self);
    return NULL;
}

static PyObject *kernel_run(Kernel *self, PyObject *const *args, Py_ssize_t count) {
    if (count != 3) return PyErr_Format(PyExc_TypeError, "run takes players, seat and slots");
    const long players = PyLong_AsLong(args[0]), seat = PyLong_AsLong(args[1]);
    const long slots = PyLong_AsLong(args[2]);
    int is_sound = 0 <= seat && seat < players && players <= MAX_PLAYERS;
    is_sound = is_sound && 0 <= slots && slots <= MAX_SLOTS;
    int32_t outputs[MAX_PLAYERS * SEAT_OUTPUTS + MAX_SLOTS];
    Py_BEGIN_CRITICAL_SECTION(self);
    for (int slot = 0; is_sound && slot < slots; slot++) {
        const int64_t number = self->memory->slots[slot] = inputs(self, SLOTS)[slot];
        is_sound = (uint64_t)number < (uint64_t)(self->outputs - SEAT_OUTPUTS);
    }
    if (is_sound) self->pass(self, (int)players, (int)seat, (int)slots, outputs);
    Py_END_CRITICAL_SECTION();
    if (!is_sound) return PyErr_Format(PyExc_ValueError, "no such players, seat or slots");

    PyObject *list = PyList_New(players * SEAT_OUTPUTS + slots);
    for (Py_ssize_t index = 0; list && index < PyList_GET_SIZE(list); index++) {
        PyObject *number = PyLong_FromLong(outputs[index]);
        if (number) {
            PyList_SET_ITEM(list, index, number);
        } else {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyMethodDef methods[] = {
    {"run", (PyCFunction)(void (*)(void))kernel_run, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

static PyTypeObject kernel_type = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "pr_cli.ai.native_kernel.Kernel",
    .tp_basicsize = sizeof(Kernel),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = kernel_new,
    .tp_dealloc = (destructor)kernel_free,
    .tp_methods = methods,
};

static int fill_module(PyObject *module) { return PyModule_AddType(module, &kernel_type); }

static PyModuleDef_Slot module_slots[] = {
    {Py_mod_exec, (void *)fill_module},
#if PY_VERSION_HEX >= 0x030D0000
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "native_kernel", .m_slots = module_slots,
};

PyMODINIT_FUNC PyInit_native_kernel(void) { return PyModuleDef_Init(&definition); }
