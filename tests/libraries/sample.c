/* The library of these tests. Meson builds it once for each way in which it is to differ. */
#include <flyball-sdk.h>

#ifndef RATE
#define RATE 1
#endif
#ifndef STATE_VERSION
#define STATE_VERSION 0
#endif
#ifndef N_WORDS
#define N_WORDS 3
#endif
#ifndef LIBRARY
#define LIBRARY "Sample"
#endif
#ifndef TALLY
#define TALLY "Tally"
#endif

#define TEXT(number) #number
#define VERSION(number) TEXT (number) ".0"

static void
crash (void)
{
  static const char constant[] = "read only";
  volatile char *volatile place = (char *) constant;

  *place = 0;
}

/* ---- Tally adds its input up ---- */

enum
{
#ifdef OTHER_PORTS
  BIAS,
#else
  SPARE,
  TWICE,
#endif
  IN,
  K,
  OUT
};

static const FbPort tally_ports[] = {
#ifdef OTHER_PORTS
  [BIAS] = { FB_INPUT, "bias", "Not used" },
#else
  [SPARE] = { FB_INPUT, "spare", "Not used" },        [TWICE] = { FB_OUTPUT, "twice", "Twice the total" },
#endif
  [IN] = { FB_INPUT, "in", "What is added" },
#ifdef BAD_PORT
  [K] = { FB_COEFFICIENT, "in", "A name that is taken" },
#else
  [K] = { FB_COEFFICIENT, "k", "Gain", .preset = 1 },
#endif
  [OUT] = { FB_OUTPUT, "out", "The total" },
};

typedef struct
{
  double total;
} Tally;

FB_INLINE void
tally_start (FbCall call, Tally *self)
{
  self->total = 0;
}

FB_INLINE void
tally_output (FbCall call, const Tally *self)
{
  fb_put (call, OUT, self->total);
#ifndef OTHER_PORTS
  fb_put (call, TWICE, 2 * self->total);
#endif
}

FB_INLINE void
tally_update (FbCall call, Tally *self)
{
  self->total += RATE * fb_get (call, K) * fb_get (call, IN);
}

FB_DEFINE_STATEFUL (tally, Tally, .name = TALLY, .group = "Samples", .summary = "Adds up",
                    .help = "Adds its \"input\" up.\nA second line, with \\ and ü.",
                    .glyph = "M 0 100 L 100 0", .is_state = true, .state_version = STATE_VERSION);

/* ---- Named has an input for each word of its option, and counts frames in its memory ---- */

enum
{
  FRAMES,
  TRIP
};

static const FbPort named_ports[] = {
  [FRAMES] = { FB_OUTPUT, "frames", "Frames so far" },
  [TRIP] = { FB_INPUT, "trip", "Crashes the program" },
};

static bool
named_describe (FbSetup *setup)
{
  FB_AUTO_WORDS FbWords words = fb_words_split (fb_setup_option (setup, 0));

  for (size_t i = 0; i < words.n; i++)
    if (!fb_setup_add_port (setup, &(FbPort){ FB_INPUT, words.at[i], "A named input" }))
      return false;
  return true;
}

static bool
named_configure (FbSetup *setup)
{
#ifdef PICKY
  if (strchr (fb_setup_option (setup, 0), 'z') != NULL)
    return fb_setup_refuse (setup, "No name may have a z.");
#endif
  fb_setup_reserve (setup, N_WORDS);
  return true;
}

FB_INLINE void
named_start (FbCall call)
{
}

FB_INLINE void
named_tune (FbCall call)
{
}

FB_INLINE void
named_output (FbCall call)
{
  fb_put (call, FRAMES, fb_memory (call)[2]);
}

FB_INLINE void
named_update (FbCall call)
{
  if (fb_get_bool (call, TRIP))
    crash ();
  fb_memory (call)[2] += RATE;
}

FB_DEFINE_CONFIGURED (named, .name = "Named", .options = { { "names", "Its inputs", "a" } }, .is_state = true,
                      .describe = named_describe, .configure = named_configure);

#if defined CRASH_AT_LOAD || defined FOREIGN
__attribute__ ((constructor)) static void
on_load (void)
{
  crash ();
}
#endif

#ifdef OTHER_ABI
#undef FB_ABI
#define FB_ABI 999
#endif

#ifndef FOREIGN
static const FbAlgorithm *const algorithms[] = { &fb_algorithm_tally, &fb_algorithm_named, NULL };

FB_DEFINE_LIBRARY (.name = LIBRARY, .author = "Test bench", .version = VERSION (RATE),
                   .algorithms = algorithms);
#endif
