/* The actions that a diagram has beyond those of every surface. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-chooser.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-tidy.h"

#define NEIGHBOUR_GAP 40

typedef struct
{
  FbPoint centre;
  gboolean is_aimed; /* the user chose that very place */
  char word[];
} Addition;

static FbScene *
scene_of (FbSurface *surface)
{
  return FB_DIAGRAM_VIEW (surface)->scene;
}

/* ---- Adding ---- */

/* Where the signal of the selected block would go next. */
static void
move_beside (FbDiagramBlock *block, const FbDiagramBlock *neighbour)
{
  const FbPin *output = fb_diagram_block_get_first (neighbour, TRUE),
              *input = fb_diagram_block_get_first (block, FALSE);

  if (output && input)
    fb_diagram_block_move (block, (FbPoint){ neighbour->bounds.x + neighbour->bounds.width + NEIGHBOUR_GAP,
                                             block->origin.y + output->at.y - input->at.y });
}

static void
write_addition (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const Addition *addition = data;
  const FbScene *scene = scene_of (surface);
  g_autoptr (FbItem) item = fb_addition_new (scene, addition->word);
  g_autofree FbDiagramBlock *block = item ? fb_addition_preview (scene, item, addition->centre) : NULL;
  g_autoptr (GHashTable) no_blocks = addition->is_aimed ? g_hash_table_new (NULL, NULL) : NULL;
  const FbPin *input = block && addition->is_aimed ? fb_find_splice (scene, block) : NULL;

  if (!block)
    return;

  if (!addition->is_aimed && draft->n_ids == 1 && !fb_surface_has_pointer (surface))
    move_beside (block, fb_scene_get_block (scene, draft->ids[0]));
  if (!input && block->form != FB_FORM_FRAME)
    fb_diagram_block_move (
        block, fb_point_add (
                   block->origin,
                   fb_scene_find_room (scene, addition->is_aimed ? block->body : block->bounds, no_blocks)));

  fb_append_addition (draft->text, scene, item, block);
  if (input)
    fb_append_splice (draft->text, scene, item, block, input);
  draft->names = g_strdupv ((char *[]){ item->name, NULL });
}

static void
add (FbSurface *surface, const char *word, FbPoint centre, gboolean is_aimed)
{
  Addition *addition = g_malloc (sizeof (Addition) + strlen (word) + 1);

  *addition = (Addition){ centre, is_aimed };
  memcpy (addition->word, word, strlen (word) + 1);
  fb_surface_edit (surface, write_addition, addition, g_free);
}

void
fb_diagram_view_add_at (FbDiagramView *self, const char *word, FbPoint centre)
{
  add (FB_SURFACE (self), word, centre, TRUE);
}

static void
add_anywhere (FbSurface *surface, const char *word)
{
  add (surface, word, fb_surface_get_spot (surface), FALSE);
}

void
fb_diagram_view_add_module (FbDiagramView *self, const FbAlgorithm *algorithm)
{
  add_anywhere (FB_SURFACE (self), algorithm->name);
}

void
fb_diagram_view_add_variable (FbDiagramView *self)
{
  add_anywhere (FB_SURFACE (self), FB_ADD_VARIABLE);
}

static void
add_by_word (GtkWidget *widget, const char *name, GVariant *word)
{
  add_anywhere (FB_SURFACE (widget), g_variant_get_string (word, NULL));
}

static void
add_note (FbSurface *surface, int unused)
{
  add_anywhere (surface, FB_ADD_NOTE);
}

static void
write_frame (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const FbScene *scene = scene_of (surface);
  g_autoptr (FbItem) item = fb_addition_new (scene, FB_ADD_FRAME);
  g_autofree FbDiagramBlock *block = NULL;
  FbRect all = { 0 };

  for (guint i = 0; i < draft->n_ids; i++)
    all = fb_rect_union (all, fb_rect_grow (fb_scene_get_block (scene, draft->ids[i])->bounds, 2 * FB_GRID));
  if (fb_rect_is_empty (all))
    return;

  item->note.width = fb_snap_up (all.width);
  item->note.height = fb_snap_up (all.height + 2 * FB_GRID);
  block = fb_diagram_block_new (draft->model, item);
  fb_diagram_block_move (block, (FbPoint){ all.x, all.y - 2 * FB_GRID });
  fb_append_addition (draft->text, scene, item, block);
  draft->names = g_strdupv ((char *[]){ item->name, NULL });
}

/* Round the selection, if there is one. */
static void
add_frame (FbSurface *surface, int unused)
{
  if (g_hash_table_size (fb_surface_get_selection (surface)) > 0)
    fb_surface_edit (surface, write_frame, NULL, NULL);
  else
    add_anywhere (surface, FB_ADD_FRAME);
}

/* ---- Choosing an algorithm ---- */

static void
on_addition_chosen (FbSurface *surface, const char *word, FbChooser *chooser)
{
  GdkRectangle at;

  gtk_popover_get_pointing_to (GTK_POPOVER (chooser), &at);
  add (surface, word, fb_viewport_to_sheet (fb_surface_get_viewport (surface), (FbPoint){ at.x, at.y }),
       TRUE);
}

static void
write_replacement (FbSurface *surface, FbDraft *draft, gconstpointer algorithm)
{
  for (guint i = 0; i < draft->n_ids; i++)
    if (fb_model_get (draft->model, draft->ids[i])->kind == FB_ITEM_MODULE)
      g_string_append_printf (draft->text, "replace %s %s\n",
                              fb_model_get (draft->model, draft->ids[i])->name, (const char *) algorithm);
}

static void
on_replacement_chosen (FbSurface *surface, const char *word)
{
  fb_surface_edit (surface, write_replacement, g_strdup (word), g_free);
}

static void
choose (FbSurface *surface, FbPoint point, gboolean adds)
{
  FbChooser *chooser =
      fb_chooser_new (fb_scene_get_model (scene_of (surface)), fb_scene_get_sheet (scene_of (surface)), adds);

  g_signal_connect_swapped (chooser, "chosen",
                            adds ? G_CALLBACK (on_addition_chosen) : G_CALLBACK (on_replacement_chosen),
                            surface);
  fb_surface_show_popover (surface, GTK_POPOVER (chooser), point);
}

void
fb_diagram_view_choose_addition (FbDiagramView *self, FbPoint centre)
{
  choose (FB_SURFACE (self), centre, TRUE);
}

static void
choose_here (FbSurface *surface, int adds)
{
  if (adds || g_hash_table_size (fb_surface_get_selection (surface)) > 0)
    choose (surface, fb_surface_get_spot (surface), adds);
}

/* ---- Edits of the selection ---- */

static void
write_deletion (FbSurface *surface, FbDraft *draft, gconstpointer wire)
{
  const FbPin *pin = fb_scene_get_pin (scene_of (surface), *(const FbRef *) wire);

  if (pin && !pin->is_output)
    fb_append_disconnect (draft->text, draft->model, pin->port);
  fb_append_deletion (draft->text, draft->model, draft->ids, draft->n_ids);
}

void
fb_diagram_view_delete_selection (FbSurface *surface)
{
  fb_surface_edit (surface, write_deletion,
                   g_memdup2 (&FB_DIAGRAM_VIEW (surface)->selected_wire, sizeof (FbRef)), g_free);
}

typedef enum
{
  FLIP,
  TIDY,
  RESET_WIRES,
  ENABLE,
  DISABLE,
  DISCONNECT,
  RUN_EARLIER,
  RUN_LATER,
} Change;

static void
append_change (FbDraft *draft, const FbDiagramBlock *block, Change change)
{
  const FbItem *item = fb_model_get (draft->model, block->id);

  if (change == RESET_WIRES && item->route)
    g_string_append_printf (draft->text, "edit %s route=\"\"\n", item->name);
  else if ((change == ENABLE || change == DISABLE) && item->kind == FB_ITEM_MODULE)
    g_string_append_printf (draft->text, "%s %s\n", change == ENABLE ? "enable" : "disable", item->name);
  else if ((change == RUN_EARLIER || change == RUN_LATER) && draft->n_ids == 1)
    fb_append_reorder (draft->text, draft->model, item, change == RUN_EARLIER ? -1 : 1);
  else if (change == DISCONNECT)
    for (int p = 0; p < block->n_pins; p++)
      if (!block->pins[p].is_output && block->pins[p].source.id)
        fb_append_disconnect (draft->text, draft->model, block->pins[p].port);
}

static void
write_change (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  Change change = GPOINTER_TO_INT (data);

  if (change == FLIP)
    fb_append_flip (draft->text, scene_of (surface), draft->ids, draft->n_ids);
  else if (change == TIDY)
    fb_append_tidying (draft->text, scene_of (surface), draft->ids, draft->n_ids);
  else
    for (guint i = 0; i < draft->n_ids; i++)
      append_change (draft, fb_scene_get_block (scene_of (surface), draft->ids[i]), change);
}

static void
change_selection (FbSurface *surface, int change)
{
  if ((change == RUN_EARLIER || change == RUN_LATER) &&
      !fb_model_get_settings (fb_scene_get_model (scene_of (surface)))->listed)
    return;
  if (change == RUN_EARLIER || change == RUN_LATER)
    g_object_set (surface, "show-order", TRUE, NULL);
  fb_surface_edit (surface, write_change, GINT_TO_POINTER (change), NULL);
}

static const FbSurfaceAction ACTIONS[] = {
  { "add-block", choose_here, "Insert a", TRUE },
  { "add-note", add_note, "n" },
  { "add-frame", add_frame, "<Shift>n" },
  { "replace", choose_here, "r", FALSE },
  { "flip", change_selection, "f", FLIP },
  { "tidy", change_selection, "<Shift>t", TIDY },
  { "reset-wires", change_selection, NULL, RESET_WIRES },
  { "enable", change_selection, NULL, ENABLE },
  { "disable", change_selection, NULL, DISABLE },
  { "disconnect", change_selection, NULL, DISCONNECT },
  { "run-earlier", change_selection, "bracketleft", RUN_EARLIER },
  { "run-later", change_selection, "bracketright", RUN_LATER },
};

void
fb_diagram_view_install_actions (FbDiagramViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  fb_surface_class_install_actions (FB_SURFACE_CLASS (klass), "diagram", ACTIONS, G_N_ELEMENTS (ACTIONS));
  gtk_widget_class_install_action (widget_class, "diagram.add", "s", add_by_word);
  gtk_widget_class_install_property_action (widget_class, "diagram.show-order", "show-order");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, 0, "diagram.show-order", NULL);
}
