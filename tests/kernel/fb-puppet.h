/* Modules of the algorithm Puppet run a test's own processes. Their outputs `a` and `b` are the first two
 * words of their memory. */
#pragma once

#include "engine/sdk/fb-kernel.h"
#include "tests/engine/fb-rig.h"

#define FB_PUPPET_WORDS 64

enum
{
  FB_PUPPET_IN,
  FB_PUPPET_ROLE,
  FB_PUPPET_ROOM, /* its `max_events` */
  FB_PUPPET_A,
  FB_PUPPET_B,
};

/* In place of g_test_init(). It loads the library. */
void fb_puppet_init (int *argc, char ***argv);

/* Each call loads it as if it had been built again. */
void fb_puppet_load (void);

/* All the puppets have @spec, until the next call. */
FbRig *fb_puppet_rig_new (FbProcessSpec spec, const char *script);

/* The same with only a root, which wants frames. */
FbRig *fb_puppet_rig_new_simple (void (*root) (FbProcessTurn *turn), const char *script);

/* Adds a word to the trace. */
void fb_puppet_say (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Checks the trace, and empties it. */
void fb_puppet_assert_said (const char *expected);

/* How many fault events have @words in them. */
guint fb_puppet_count_faults (FbRig *rig, const char *words);

__attribute__ ((visibility ("default"))) bool fb_puppet_configure (FbSetup *setup);

static inline int
fb_puppet_get_role (const FbProcessTurn *turn)
{
  return (int) fb_get (turn->call, FB_PUPPET_ROLE);
}

/* That @attempt gives 0 or false, with @expected as the error. */
#define FB_ASSERT_FAILS(turn, attempt, expected)                                                             \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_assert_true ((attempt) == 0);                                                                          \
    g_assert_cmpint ((turn)->error, ==, expected);                                                           \
  }                                                                                                          \
  G_STMT_END
