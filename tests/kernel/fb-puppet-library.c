/* An algorithm whose processes are in the test that loads it. */
#include <flyball-sdk.h>

bool fb_puppet_configure (FbSetup *setup);

enum
{
  A = 3
};

static const FbPort puppet_ports[] = {
  { FB_INPUT, "in", "For the test to read" },
  { FB_COEFFICIENT, "role", "Tells one puppet from another" },
  { FB_COEFFICIENT, "room", "For so many events", FB_INT, .preset = 16, .structural = true },
  { FB_OUTPUT, "a", "The first word of its memory" },
  { FB_OUTPUT, "b", "The second" },
  { FB_OUTPUT, "on", "Whether the first is above 0", FB_BOOL },
};

FB_INLINE void
puppet_start (FbCall call)
{
}

FB_INLINE void
puppet_output (FbCall call)
{
  fb_put (call, A, fb_memory (call)[0]);
  fb_put (call, A + 1, fb_memory (call)[1]);
  fb_put_bool (call, A + 2, fb_memory (call)[0] > 0);
}

FB_DEFINE_PROCESSES (puppet, .name = "Puppet", .group = "Tests", .summary = "Does what a test says",
                     .help = "Its processes are in the test.", .equation = "a = memory[0]",
                     .options = { { "word", "For the test to read", "hello" } }, .is_state = true,
                     .configure = fb_puppet_configure);

static const FbAlgorithm *const algorithms[] = { &fb_algorithm_puppet, NULL };

FB_DEFINE_LIBRARY (.name = "Puppets", .author = "Flyball", .version = "1", .algorithms = algorithms);
