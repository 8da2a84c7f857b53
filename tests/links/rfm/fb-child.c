#include "tests/links/rfm/fb-child.h"

#include <sys/prctl.h>

struct FbChild
{
  GSubprocess *process;
  GDataInputStream *output;
  char *line;
};

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

FbChild *
fb_child_new (const char *program, ...)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  FbChild *self = g_new0 (FbChild, 1);
  va_list rest;

  va_start (rest, program);
  for (const char *word = program; word != NULL; word = va_arg (rest, const char *))
    g_ptr_array_add (words, (gpointer) word);
  va_end (rest);
  g_ptr_array_add (words, NULL);

  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words->pdata, &error);
  g_assert_no_error (error);
  self->output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self->process));
  return self;
}

FbChild *
fb_child_new_peer (const char *memory, const char *node)
{
  FbChild *self = fb_child_new (g_test_get_filename (G_TEST_BUILT, "peer", NULL), memory, node, NULL);

  g_assert_cmpstr (fb_child_hear (self), ==, "ok");
  return self;
}

void
fb_child_free (FbChild *self)
{
  g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
  g_object_unref (self->output);
  g_object_unref (self->process);
  g_free (self->line);
  g_free (self);
}

void
fb_child_tell (FbChild *self, const char *line)
{
  g_assert_true (
      g_output_stream_printf (g_subprocess_get_stdin_pipe (self->process), NULL, NULL, NULL, "%s\n", line));
}

const char *
fb_child_hear (FbChild *self)
{
  g_free (self->line);
  self->line = g_data_input_stream_read_line (self->output, NULL, NULL, NULL);
  g_assert_nonnull (self->line);
  return self->line;
}

const char *
fb_child_ask (FbChild *self, const char *line)
{
  fb_child_tell (self, line);
  return fb_child_hear (self);
}
