/* The actions that a diagram has beyond those of every surface. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-chooser.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-note-editor.h"
#include "canvas/diagram/fb-pipe-edits.h"
#include "canvas/diagram/fb-tidy.h"
#include "engine/model/fb-cut-wires.h"

#include <glib/gi18n-lib.h>

#define NEIGHBOUR_GAP 40
#define PIPE_LENGTH 140
#define MOST_CUTS_NAMED 5

typedef struct
{
  FbPoint centre;
  gboolean is_aimed; /* the user chose that very place */
  char *word;
  char *text;   /* of a note or a frame */
  FbRef anchor; /* the fluid port that it is to be piped to, if any */
} Addition;

static void
addition_free (gpointer data)
{
  Addition *addition = data;

  g_free (addition->word);
  g_free (addition->text);
  g_free (addition);
}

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

/* Equipment that is added after other equipment carries on from its outlet, if that is free. */
static const FbPin *
find_free_outlet (const FbDiagramBlock *block)
{
  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    if (fb_pin_is_fluid (pin) && pin->end != FB_END_INLET && pin->facing >= 0 && pin->facing_down >= 0 &&
        !fb_pin_is_joined (pin))
      return pin;
  return NULL;
}

static void
write_addition (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const Addition *addition = data;
  const FbScene *scene = scene_of (surface);
  g_autoptr (FbItem) item = fb_addition_new (scene, addition->word);
  g_autoptr (GHashTable) no_blocks = addition->is_aimed ? g_hash_table_new (NULL, NULL) : NULL;
  g_autofree FbDiagramBlock *block = NULL;
  const FbPin *anchor = fb_scene_get_pin (scene, addition->anchor), *input, *mate = NULL;
  const FbDiagramBlock *neighbour = NULL;

  if (!item)
    return;
  item->desc = g_strdup (addition->text);
  block = fb_addition_preview (scene, item, addition->centre);
  input = addition->is_aimed && !anchor ? fb_find_splice (scene, block) : NULL;

  /* The pointer is still there after the click that selected the last block. */
  if (!addition->is_aimed && draft->n_ids == 1 &&
      (item->kind == FB_ITEM_MODULE || !fb_surface_has_pointer (surface)))
    neighbour = fb_scene_get_block (scene, draft->ids[0]);
  if (anchor)
    mate = fb_fit_to_pipe (block, anchor, addition->centre);
  else if (neighbour && (anchor = find_free_outlet (neighbour)))
    mate = fb_fit_to_pipe (
        block, anchor, (FbPoint){ anchor->at.x + PIPE_LENGTH, fb_pin_get_front (anchor, NEIGHBOUR_GAP).y });
  if (neighbour && !mate)
    move_beside (block, neighbour);
  if (!input && block->form != FB_FORM_FRAME)
    fb_diagram_block_move (
        block, fb_point_add (
                   block->origin,
                   fb_scene_find_room (scene, addition->is_aimed ? block->body : block->bounds, no_blocks)));

  fb_append_addition (draft->text, scene, item, block);
  if (input)
    fb_append_splice (draft->text, scene, item, block, input);
  else if (mate)
    fb_append_piping (draft->text, draft->model, anchor, mate, item);
  draft->names = g_strdupv ((char *[]){ item->name, NULL });
}

static void
write_frame (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const Addition *addition = data;
  const FbScene *scene = scene_of (surface);
  g_autoptr (FbItem) item = fb_addition_new (scene, FB_ADD_FRAME);
  g_autofree FbDiagramBlock *block = NULL;
  FbRect all = { 0 };

  for (guint i = 0; i < draft->n_ids; i++)
    all = fb_rect_union (all,
                         fb_rect_grow (fb_scene_get_block (scene, draft->ids[i])->bounds, 2 * FB_GRID_STEP));

  item->desc = g_strdup (addition->text);
  item->note.width = fb_snap_up (all.width);
  item->note.height = fb_snap_up (all.height + 2 * FB_GRID_STEP);
  block = fb_diagram_block_new (draft->model, item);
  fb_diagram_block_move (block, (FbPoint){ all.x, all.y - 2 * FB_GRID_STEP });
  fb_append_addition (draft->text, scene, item, block);
  draft->names = g_strdupv ((char *[]){ item->name, NULL });
}

/* A frame goes round the selection, if there is one. */
static void
write_note (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const Addition *addition = data;
  gboolean encloses = g_str_equal (addition->word, FB_ADD_FRAME) && !addition->is_aimed && draft->n_ids > 0;

  (encloses ? write_frame : write_addition) (surface, draft, addition);
}

static void
on_note_written (FbSurface *surface, const char *text, GObject *editor)
{
  Addition *addition = g_object_steal_data (editor, "fb-addition");

  addition->text = g_strdup (text);
  fb_surface_edit (surface, write_note, addition, addition_free);
}

/* The text of a note is asked for at once, so that what is typed next is never taken for shortcuts. */
static void
add (FbSurface *surface, const char *word, FbPoint centre, gboolean is_aimed)
{
  Addition *addition = g_memdup2 (&(Addition){ centre, is_aimed, g_strdup (word) }, sizeof (Addition));
  gboolean is_frame = g_str_equal (word, FB_ADD_FRAME);
  FbNoteEditor *editor;

  if (!scene_of (surface) || (!is_frame && !g_str_equal (word, FB_ADD_NOTE)))
    {
      fb_surface_edit (surface, write_addition, addition, addition_free);
      return;
    }
  editor = fb_note_editor_new (is_frame ? _ ("Title of the Frame") : _ ("Text of the Note"),
                               is_frame ? _ ("Frame") : "");
  g_object_set_data_full (G_OBJECT (editor), "fb-addition", addition, addition_free);
  g_signal_connect_swapped (editor, "written", G_CALLBACK (on_note_written), surface);
  fb_surface_show_popover (surface, GTK_POPOVER (editor), centre);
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
add_note (FbSurface *surface, int is_frame)
{
  add_anywhere (surface, is_frame ? FB_ADD_FRAME : FB_ADD_NOTE);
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

static gboolean
is_replacement (FbDiagramView *self, const FbChange *change)
{
  return change->before && change->after && change->after->kind == FB_ITEM_MODULE &&
         change->before->kind == FB_ITEM_MODULE && fb_scene_get_block (self->scene, change->id) &&
         !g_str_equal (change->before->module.shape->algorithm->name,
                       change->after->module.shape->algorithm->name);
}

void
fb_diagram_view_tell_of_cut_wires (FbDiagramView *self, const FbChanges *changes)
{
  g_autoptr (GString) ports = g_string_new (NULL);
  g_autofree char *text = NULL;
  gboolean replaces = FALSE;
  guint n_cut = 0;

  for (guint i = 0; i < changes->items->len && !replaces; i++)
    replaces = is_replacement (self, &g_array_index (changes->items, FbChange, i));
  for (guint i = 0; replaces && i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);
      g_autoptr (GPtrArray) cut = fb_change_list_cut_ports (change);

      for (guint p = 0; p < cut->len; p++)
        if (++n_cut <= MOST_CUTS_NAMED)
          g_string_append_printf (ports, "%s%s.%s", n_cut > 1 ? ", " : "", change->after->name,
                                  (const char *) cut->pdata[p]);
    }
  if (n_cut == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u wire was dropped: %s%s", "%u wires were dropped: %s%s", n_cut), n_cut,
      ports->str, n_cut > MOST_CUTS_NAMED ? ", …" : "");
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", text);
}

static void
choose (FbSurface *surface, FbPoint point, gboolean adds)
{
  FbChooser *chooser =
      fb_chooser_new (fb_scene_get_model (scene_of (surface)), fb_scene_get_sheet (scene_of (surface)),
                      adds ? FB_CHOOSE_ADDITION : FB_CHOOSE_ALGORITHM);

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
on_equipment_chosen (FbSurface *surface, const char *word, FbChooser *chooser)
{
  Addition *addition = g_object_steal_data (G_OBJECT (chooser), "fb-addition");

  addition->word = g_strdup (word);
  fb_surface_edit (surface, write_addition, addition, addition_free);
}

void
fb_diagram_view_choose_equipment (FbDiagramView *self, FbRef anchor, FbPoint point)
{
  FbChooser *chooser =
      fb_chooser_new (fb_scene_get_model (self->scene), self->page.sheet, FB_CHOOSE_EQUIPMENT);

  g_object_set_data_full (G_OBJECT (chooser), "fb-addition",
                          g_memdup2 (&(Addition){ point, TRUE, .anchor = anchor }, sizeof (Addition)),
                          addition_free);
  g_signal_connect_swapped (chooser, "chosen", G_CALLBACK (on_equipment_chosen), self);
  fb_surface_show_popover (FB_SURFACE (self), GTK_POPOVER (chooser), point);
}

static void
choose_here (FbSurface *surface, int adds)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (surface);
  gboolean has_module = FALSE;

  for (guint i = 0; i < ids->len && !has_module; i++)
    has_module = fb_model_get (fb_scene_get_model (scene_of (surface)), g_array_index (ids, FbId, i))->kind ==
                 FB_ITEM_MODULE;
  if (adds || has_module)
    choose (surface, fb_surface_get_spot (surface), adds);
}

/* ---- Edits of the selection ---- */

static void
write_deletion (FbSurface *surface, FbDraft *draft, gconstpointer wire)
{
  const FbLeg *leg = wire;
  const FbPin *pin = fb_scene_get_pin (scene_of (surface), leg->sink);

  if (pin && leg->n_beyond > 0 && fb_pin_is_fluid (pin))
    fb_append_cut (draft->text, scene_of (surface), *leg);
  else if (pin && !pin->is_output)
    fb_append_disconnect (draft->text, draft->model, pin->port);
  fb_append_deletion (draft->text, draft->model, draft->ids, draft->n_ids);
}

void
fb_diagram_view_delete_selection (FbSurface *surface)
{
  FbLeg leg = { FB_DIAGRAM_VIEW (surface)->selected_wire, FB_DIAGRAM_VIEW (surface)->n_beyond };

  fb_surface_edit (surface, write_deletion, g_memdup2 (&leg, sizeof leg), g_free);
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
      if (fb_pin_can_part (&block->pins[p]))
        fb_append_disconnect (draft->text, draft->model, block->pins[p].port);
}

/* What is tidied is brought into view: a selection, by being selected again. */
static void
write_tidying (FbDiagramView *self, FbDraft *draft)
{
  fb_append_tidying (draft->text, self->scene, draft->ids, draft->n_ids);
  self->is_tidied = draft->n_ids == 0 && draft->text->len > 0;
  if (draft->n_ids == 0)
    return;
  draft->names = g_new0 (char *, draft->n_ids + 1);
  for (guint i = 0; i < draft->n_ids; i++)
    draft->names[i] = g_strdup (fb_model_get (draft->model, draft->ids[i])->name);
}

static void
write_change (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  Change change = GPOINTER_TO_INT (data);

  if (change == FLIP)
    fb_append_flip (draft->text, scene_of (surface), draft->ids, draft->n_ids);
  else if (change == TIDY)
    write_tidying (FB_DIAGRAM_VIEW (surface), draft);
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
  { "add-note", add_note, "n", FALSE },
  { "add-frame", add_note, "<Shift>n", TRUE },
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
