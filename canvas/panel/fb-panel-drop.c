/* Instruments and tags dragged onto a panel, and tags dragged off it. */
#include "canvas/fb-drag.h"
#include "canvas/fb-menu.h"
#include "canvas/panel/fb-panel-view-private.h"
#include "widgets-lib/instruments/fb-face.h"

#include <glib/gi18n-lib.h>

#define MOST_OFFERS 12
#define OFFERS_IN_A_ROW 4
#define PICTURE_WIDTH 92
#define PICTURE_HEIGHT 64
#define PICTURE_INSET 6
#define N_SAMPLES 60
#define SAMPLE_US ((gint64) 5 * G_USEC_PER_SEC)

/* ---- Adding ---- */

typedef struct
{
  char *type, *tag;
  FbPoint centre;
  gboolean finds_room;
} Addition;

static Addition *
addition_new (const char *type, const char *tag, FbPoint centre, gboolean finds_room)
{
  return g_memdup2 (&(Addition){ g_strdup (type), g_strdup (tag), centre, finds_room }, sizeof (Addition));
}

static void
addition_free (gpointer data)
{
  Addition *self = data;

  g_free (self->type);
  g_free (self->tag);
  g_free (self);
}

static FbRect
centre_on (const FbInstrumentType *type, FbPoint centre)
{
  return (FbRect){ fb_snap (centre.x - type->size.width / 2), fb_snap (centre.y - type->size.height / 2),
                   type->size.width, type->size.height };
}

static void
write_addition (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const FbPanelScene *scene = FB_PANEL_VIEW (surface)->scene;
  const Addition *addition = data;
  const FbInstrumentType *type =
      fb_panel_types_find (fb_panel_scene_get_types (scene), addition->type, &draft->error);
  const FbItem *panel = fb_panel_scene_get_panel (scene);
  FbPoint shift = { 0, 0 };
  FbRect box;

  if (!type || !panel)
    return;
  if (fb_model_find_mentioned (draft->model, addition->type) == panel)
    {
      fb_refuse (&draft->error, _ ("A symbol cannot contain itself. Put %s on a panel."), panel->name);
      return;
    }
  box = centre_on (type, addition->centre);
  if (addition->finds_room)
    shift = fb_panel_scene_find_room (scene, box);
  draft->names = g_new0 (char *, 2);
  draft->names[0] = fb_append_instrument (draft->text, scene, type,
                                          (FbPoint){ box.x + shift.x, box.y + shift.y }, addition->tag);
}

void
fb_panel_view_add_at (FbPanelView *self, const char *type, const char *tag, FbPoint point,
                      gboolean finds_room)
{
  fb_surface_edit (FB_SURFACE (self), write_addition, addition_new (type, tag, point, finds_room),
                   addition_free);
}

/* ---- Offers ---- */

static void
draw_offer (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const FbInstrumentType *type = data;
  const FbPanelView *self = FB_PANEL_VIEW (gtk_widget_get_ancestor (GTK_WIDGET (area), FB_TYPE_PANEL_VIEW));
  FbPanelLook look = { self->look.dark, self->look.hard, .now_us = N_SAMPLES * SAMPLE_US };
  g_autoptr (FbPen) pen = fb_pen_new (0);
  g_autoptr (FbInstrument) instrument = fb_instrument_new (type);
  double scale = MIN (1, MIN ((width - 2 * PICTURE_INSET) / type->size.width,
                              (height - 2 * PICTURE_INSET) / type->size.height));
  FbFace face = { cr, width, height, 1, &look };

  fb_pen_set_label (pen, "", NULL);
  for (int i = 0; i <= N_SAMPLES; i++)
    fb_pen_add_sample (pen, i * SAMPLE_US, 62 - 45 * exp (-i / 20.0) * cos (i / 4.0));
  for (int i = 0; i < type->n_properties; i++)
    if (type->properties[i].fill == FB_FILL_TAG)
      {
        fb_instrument_set (instrument, type->properties[i].key, "@sample", NULL);
        fb_instrument_set_live (instrument, i, type->suits & FB_SUITS_REAL ? 62 : 1, FB_LIVE_GOOD);
        fb_instrument_set_pens (instrument, i, &pen, type->properties[i].past);
      }

  fb_face_add_box (&face, fb_face_get_box (&face), 6);
  fb_face_fill (&face, fb_panel_get_ground (&look));
  cairo_translate (cr, round ((width - type->size.width * scale) / 2),
                   round ((height - type->size.height * scale) / 2));
  cairo_scale (cr, scale, scale);
  fb_instrument_draw (instrument, cr, &look);
}

static void
on_offer_taken (GtkWidget *button, FbPanelView *self)
{
  const Addition *addition = g_object_get_data (G_OBJECT (button), "fb-addition");

  fb_panel_view_add_at (self, addition->type, addition->tag, addition->centre, TRUE);
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER)));
}

static GtkWidget *
create_offer (FbPanelView *self, const FbInstrumentType *type, const char *tag, FbPoint point)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "tooltip-text",
                                    _ (type->summary), NULL);
  GtkWidget *picture = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_WIDTH, "content-height",
                                     PICTURE_HEIGHT, "halign", GTK_ALIGN_CENTER, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (picture), draw_offer, (gpointer) type, NULL);
  gtk_box_append (GTK_BOX (box), picture);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", _ (type->title), "css-classes",
                                               (const char *[]){ "caption", NULL }, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (type->title),
                                  -1);
  g_object_set_data_full (G_OBJECT (button), "fb-addition", addition_new (type->name, tag, point, TRUE),
                          addition_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_offer_taken), self);
  return button;
}

static gboolean
offer_instruments (FbPanelView *self, const char *tag, FbPoint point)
{
  g_autoptr (GPtrArray) offers = fb_panel_list_offers (self->scene, tag);
  g_autofree char *title = g_strdup_printf (_ ("Show %s As"), tag);
  GtkWidget *grid;

  if (offers->len == 0)
    return FALSE;
  grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
  gtk_grid_attach (GTK_GRID (grid),
                   g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                 "max-width-chars", 30, "margin-bottom", 6, "css-classes",
                                 (const char *[]){ "heading", NULL }, NULL),
                   0, 0, (int) MIN (offers->len, OFFERS_IN_A_ROW), 1);
  for (int i = 0; i < (int) MIN (offers->len, MOST_OFFERS); i++)
    gtk_grid_attach (GTK_GRID (grid), create_offer (self, offers->pdata[i], tag, point), i % OFFERS_IN_A_ROW,
                     1 + i / OFFERS_IN_A_ROW, 1, 1);
  g_set_weak_pointer (&self->prompt,
                      g_object_new (GTK_TYPE_POPOVER, "child", grid, "position", GTK_POS_RIGHT, NULL));
  fb_surface_show_popover_at (FB_SURFACE (self), GTK_POPOVER (self->prompt), (FbRect){ point.x, point.y });
  return TRUE;
}

/* ---- Binding ---- */

static gboolean
bind (FbPanelView *self, const FbPiece *piece, const char *tag, FbPoint point)
{
  g_autoptr (GArray) sockets = fb_panel_list_sockets (self->scene, piece->id, tag);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < sockets->len; i++)
    {
      int index = g_array_index (sockets, int, i);

      fb_append_binding (g_string_truncate (text, 0), self->scene, piece->id, index, tag);
      fb_menu_add (menu, _ (fb_instrument_type_get_property (piece->type, index)->label), "panel.submit",
                   g_variant_new_string (text->str));
    }
  self->entered = piece->leader;
  fb_surface_select (FB_SURFACE (self), &piece->id, 1);
  if (sockets->len == 1)
    fb_surface_submit (FB_SURFACE (self), text->str);
  else if (sockets->len > 1)
    fb_surface_pop_up (FB_SURFACE (self), G_MENU_MODEL (menu), point);
  return sockets->len > 0;
}

/* ---- Dragging ---- */

static FbPoint
to_panel (FbPanelView *self, double x, double y)
{
  return fb_viewport_to_sheet (fb_surface_get_viewport (FB_SURFACE (self)), (FbPoint){ x, y });
}

static gboolean
takes_drops (FbPanelView *self)
{
  return self->scene && self->mode == FB_PANEL_EDIT && fb_panel_scene_get_panel (self->scene);
}

static void
on_leave (FbPanelView *self)
{
  g_clear_pointer (&self->ghost, fb_instrument_free);
  self->receiver = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GdkDragAction
on_motion (FbPanelView *self, double x, double y, GtkDropTarget *target)
{
  const GValue *value = gtk_drop_target_get_value (target);
  const FbInstrumentType *type;
  const FbPiece *piece;

  on_leave (self);
  if (!takes_drops (self))
    return 0;

  if (value && G_VALUE_HOLDS (value, FB_TYPE_TAG_DRAG) &&
      (piece = fb_panel_scene_pick (self->scene, to_panel (self, x, y), FALSE)))
    self->receiver = piece->id;
  if (value && G_VALUE_HOLDS (value, FB_TYPE_BLOCK_DRAG) &&
      (type = fb_panel_types_find (fb_panel_scene_get_types (self->scene), g_value_get_boxed (value), NULL)))
    {
      self->ghost = fb_instrument_new (type);
      fb_panel_pose (self->ghost);
      fb_instrument_place (self->ghost, centre_on (type, to_panel (self, x, y)), 0);
    }
  return GDK_ACTION_COPY;
}

static gboolean
on_drop (FbPanelView *self, const GValue *value, double x, double y)
{
  FbPoint point = to_panel (self, x, y);
  const FbPiece *piece;

  on_leave (self);
  if (!takes_drops (self))
    return FALSE;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (G_VALUE_HOLDS (value, FB_TYPE_BLOCK_DRAG))
    {
      fb_panel_view_add_at (self, g_value_get_boxed (value), NULL, point, FALSE);
      return TRUE;
    }
  piece = fb_panel_scene_pick (self->scene, point, FALSE);
  return piece ? bind (self, piece, g_value_get_boxed (value), point)
               : offer_instruments (self, g_value_get_boxed (value), point);
}

static gboolean
shows_tag (const FbInstrument *part)
{
  for (int i = 0; i < fb_instrument_get_descriptor (part)->n_properties; i++)
    if (fb_instrument_get_binding (part, i))
      return TRUE;
  return fb_instrument_get_binding (part, FB_COMMON_TEXT_BY) != NULL;
}

/* A drag on a control works it. While editing, the surface hands on the tag of what is moved. */
static char *
dup_pressed_tag (GtkWidget *widget)
{
  FbPanelView *self = FB_PANEL_VIEW (widget);
  const FbInstrument *held = fb_panel_view_get_part (self, self->held);

  if (!self->scene || self->mode == FB_PANEL_EDIT || (held && fb_instrument_get_descriptor (held)->operate))
    return NULL;
  return fb_panel_view_dup_tag (
      self, fb_panel_view_get_part (
                self, fb_panel_view_find_part (self, fb_surface_get_press (FB_SURFACE (self)), shows_tag)));
}

void
fb_panel_view_add_drag_and_drop (FbPanelView *self)
{
  fb_drop_target_attach (GTK_WIDGET (self), G_CALLBACK (on_motion), G_CALLBACK (on_leave),
                         G_CALLBACK (on_drop));
  fb_drag_source_attach (GTK_WIDGET (self), FB_TYPE_TAG_DRAG, dup_pressed_tag);
}
