/* The builder's actions, beside those of every surface. */
#include "canvas/panel/fb-panel-view-private.h"
#include "canvas/panel/fb-prompt.h"
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static FbPanelScene *
scene_of (FbSurface *surface)
{
  return FB_PANEL_VIEW (surface)->scene;
}

static void
write_deletion (FbSurface *surface, FbDraft *draft, gconstpointer unused)
{
  for (guint i = 0; i < draft->n_ids && !draft->error; i++)
    {
      const char *name = fb_model_get (draft->model, draft->ids[i])->name;

      if (fb_panel_scene_get (scene_of (surface), draft->ids[i])->is_locked)
        fb_refuse (&draft->error, _ ("%s is locked. Unlock it first."), name);
      fb_append_word (g_string_append (draft->text, i == 0 ? "delete " : " "), name);
    }
}

static void
delete_selection (FbSurface *surface)
{
  fb_surface_edit (surface, write_deletion, NULL, NULL);
}

static void
write_grouping (FbSurface *surface, FbDraft *draft, gconstpointer groups)
{
  g_autofree char *name = fb_panel_make_group_name (scene_of (surface));

  if (!groups || draft->n_ids > 1)
    fb_append_setting (draft->text, scene_of (surface), draft->ids, draft->n_ids, "group",
                       groups ? name : "");
}

static void
group (FbSurface *surface, int groups)
{
  FB_PANEL_VIEW (surface)->entered = groups ? 0 : FB_PANEL_VIEW (surface)->entered;
  fb_surface_edit (surface, write_grouping, GINT_TO_POINTER (groups), NULL);
}

static void
write_locking (FbSurface *surface, FbDraft *draft, gconstpointer locks)
{
  fb_append_setting (draft->text, scene_of (surface), draft->ids, draft->n_ids, "locked",
                     locks ? "true" : "");
}

static void
lock (FbSurface *surface, int locks)
{
  fb_surface_edit (surface, write_locking, GINT_TO_POINTER (locks), NULL);
}

static void
write_stacking (FbSurface *surface, FbDraft *draft, gconstpointer how)
{
  fb_append_stacking (draft->text, scene_of (surface), draft->ids, draft->n_ids, GPOINTER_TO_INT (how));
}

static void
stack (FbSurface *surface, int how)
{
  fb_surface_edit (surface, write_stacking, GINT_TO_POINTER (how), NULL);
}

static void
write_turn (FbSurface *surface, FbDraft *draft, gconstpointer angle_deg)
{
  fb_append_turn (draft->text, scene_of (surface), draft->ids, draft->n_ids, GPOINTER_TO_INT (angle_deg));
}

static void
turn (FbSurface *surface, int angle_deg)
{
  fb_surface_edit (surface, write_turn, GINT_TO_POINTER (angle_deg), NULL);
}

static void
draw_pipe (FbSurface *surface, int unused)
{
  fb_surface_select (surface, NULL, 0);
  FB_PANEL_VIEW (surface)->draws_pipe = TRUE;
  gtk_widget_grab_focus (GTK_WIDGET (surface));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (surface), "crosshair");
  gtk_widget_queue_draw (GTK_WIDGET (surface));
}

/* ---- Symbols ---- */

static void
write_symbol (FbSurface *surface, FbDraft *draft, gconstpointer name)
{
  draft->names = g_new0 (char *, 2);
  draft->names[0] =
      fb_append_symbol (draft->text, scene_of (surface), draft->ids, draft->n_ids, name, &draft->error);
}

/* Saves the selection as the symbol @name, and puts a use of that in its place. */
static void
make_symbol (FbPanelView *self, const char *name)
{
  fb_surface_edit (FB_SURFACE (self), write_symbol, g_strdup (name), g_free);
}

static void
on_named (FbPrompt *prompt, const char *name, FbPanelView *self)
{
  g_autoptr (GError) error = NULL;

  if (!fb_is_name (name))
    fb_refuse (&error, _ ("“%s” cannot be a name. Use letters, digits, _ and -."), name);
  else if (fb_model_find (fb_panel_scene_get_model (self->scene), name))
    fb_refuse (&error, _ ("The name “%s” is taken. Choose another."), name);
  else
    make_symbol (self, name);

  if (error)
    fb_prompt_refuse (prompt, error->message);
  else
    gtk_popover_popdown (GTK_POPOVER (prompt));
}

static void
ask_for_symbol (FbSurface *surface, int unused)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  g_autoptr (GArray) ids = fb_surface_dup_selection (surface);
  g_autofree char *name = fb_model_make_name (fb_panel_scene_get_model (self->scene), "Symbol");
  FbPrompt *prompt;

  if (ids->len == 0)
    {
      make_symbol (self, name);
      return;
    }
  prompt = fb_prompt_new (_ ("Name of the Symbol"));
  fb_prompt_ask (prompt, _ ("Its tags become parameters."), name, NULL, _ ("Make Symbol"));
  g_signal_connect (prompt, "answered", G_CALLBACK (on_named), self);
  g_set_weak_pointer (&self->prompt, GTK_WIDGET (prompt));
  fb_surface_show_popover (surface, GTK_POPOVER (prompt), fb_surface_get_spot (surface));
}

/* ---- Installing ---- */

static void
add (GtkWidget *widget, const char *name, GVariant *type)
{
  fb_panel_view_add_at (FB_PANEL_VIEW (widget), g_variant_get_string (type, NULL), NULL,
                        fb_surface_get_spot (FB_SURFACE (widget)), TRUE);
}

static const FbSurfaceAction ACTIONS[] = {
  { "draw-pipe", draw_pipe, "p" },
  { "group", group, "g", TRUE },
  { "ungroup", group, "<Shift>g", FALSE },
  { "lock", lock, "l", TRUE },
  { "unlock", lock, "<Shift>l", FALSE },
  { "to-front", stack, "Home", FB_STACK_FRONT },
  { "raise", stack, "bracketright", FB_STACK_RAISE },
  { "lower", stack, "bracketleft", FB_STACK_LOWER },
  { "to-back", stack, "End", FB_STACK_BACK },
  { "turn-right", turn, "r", 90 },
  { "turn-left", turn, "<Shift>r", -90 },
  { "make-symbol", ask_for_symbol, "s" },
};

void
fb_panel_view_install_actions (FbPanelViewClass *klass)
{
  FB_SURFACE_CLASS (klass)->delete_selection = delete_selection;
  fb_surface_class_install_actions (FB_SURFACE_CLASS (klass), "panel", ACTIONS, G_N_ELEMENTS (ACTIONS));
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "panel.add", "s", add);
}
