#include "tests/canvas/fb-sheet-rig.h"

#include "engine/commands/fb-apply.h"

static void
apply (FbSheet *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (self->model, text, &error);

  g_assert_no_error (error);
  fb_edit_keep (edit);
  fb_scene_update (self->scene, fb_edit_get_changes (edit));
  fb_scene_lay_out (self->scene);
}

FbSheet *
fb_sheet_new (const char *edit)
{
  FbSheet *self = g_new (FbSheet, 1);

  self->model = fb_model_new ();
  self->scene = fb_scene_new (self->model, 0, TRUE);
  apply (self, edit);
  return self;
}

void
fb_sheet_turn_to (FbSheet *self, const char *name)
{
  fb_scene_free (self->scene);
  self->scene = fb_scene_new (self->model, name ? fb_model_find (self->model, name)->id : 0, TRUE);
  fb_scene_lay_out (self->scene);
}

void
fb_sheet_edit (FbSheet *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  apply (self, text);
}

FbSheet *
fb_sheet_new_random (guint32 seed, int n_modules, gboolean loops)
{
  static const char *const KINDS[][4] = {
    { "Sine" },
    { "Gain", "in" },
    { "Lag tau=3", "in", "k" },
    { "Subtract", "a", "b" },
    { "Sum", "in1", "in2", "in3" },
    { "PID kp=2 ti=30 low=0", "sp", "pv" },
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int m = 0; m < n_modules; m++)
    {
      const char *const *kind = KINDS[g_rand_int_range (rand, 0, G_N_ELEMENTS (KINDS))];

      g_string_append_printf (text, "module M%d %s", m, kind[0]);
      for (int p = 1; p < 4 && kind[p]; p++)
        {
          int source = m + g_rand_int_range (rand, -8, loops ? 3 : 0);

          if (source >= 0 && source < n_modules)
            g_string_append_printf (text, " %s=M%d.out", kind[p], source);
          else
            g_string_append_printf (text, " %s=2.5", kind[p]);
        }
      if (g_rand_int_range (rand, 0, 4) == 0)
        g_string_append_printf (text, " out=TAG-%d", m);
      g_string_append_c (text, '\n');
    }
  return fb_sheet_new (text->str);
}

void
fb_sheet_free (FbSheet *self)
{
  fb_scene_free (self->scene);
  fb_model_free (self->model);
  g_free (self);
}

const FbDiagramBlock *
fb_sheet_get_block (FbSheet *self, const char *name)
{
  const FbItem *item = fb_model_find (self->model, name);

  g_assert_nonnull (item);
  g_assert_nonnull (fb_scene_get_block (self->scene, item->id));
  return fb_scene_get_block (self->scene, item->id);
}

const FbPin *
fb_sheet_get_pin (FbSheet *self, const char *name, const char *port)
{
  const FbPin *pin = fb_diagram_block_find_pin (fb_sheet_get_block (self, name), g_quark_from_string (port));

  g_assert_nonnull (pin);
  return pin;
}

GPtrArray *
fb_sheet_list_blocks (FbSheet *self)
{
  return fb_scene_find_blocks (self->scene, fb_scene_get_extent (self->scene));
}

GPtrArray *
fb_sheet_list_nets (FbSheet *self)
{
  FbRect extent = fb_scene_get_extent (self->scene);

  g_assert_true (fb_scene_route (self->scene, extent, G_MAXINT64));
  return fb_scene_find_nets (self->scene, extent);
}
