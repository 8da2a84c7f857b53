#include "widgets-lib/instruments/fb-panel-picture.h"

#include "widgets-lib/instruments/fb-instrument-private.h"

#define N_STILLS 4
#define MOST_STILL_PIXELS 4e6

/* Past this share of the instruments, one pass over all is quicker than a pass for each. */
#define MOST_DAMAGE 0.4

typedef struct
{
  cairo_surface_t *surface;
  guint pose;
  FbColour colour;
  char *label;
  FbRect ink; /* the part that is not clear */
} Still;

/* What was last drawn of one instrument. */
typedef struct
{
  const FbInstrument *instrument;
  guint64 form_stamp, live_stamp, update;
  int place;
  guint pose;
  FbRect area; /* whole pixels from the panel's origin */
  Still stills[N_STILLS];
  int next_still;
} Entry;

struct FbPanelPicture
{
  cairo_surface_t *surface;
  FbPanelLook look;
  FbPanelViewport viewport;
  guint64 update;
  GHashTable *entries; /* by instrument */
  GPtrArray *order;    /* of Entry, from back to front */
  GArray *damage;      /* of FbRect */
};

static void
clear_still (Still *still)
{
  g_clear_pointer (&still->surface, cairo_surface_destroy);
  g_clear_pointer (&still->label, g_free);
}

static void
clear_stills (Entry *entry)
{
  for (int i = 0; i < N_STILLS; i++)
    clear_still (&entry->stills[i]);
}

static void
free_entry (gpointer entry)
{
  clear_stills (entry);
  g_free (entry);
}

FbPanelPicture *
fb_panel_picture_new (void)
{
  FbPanelPicture *self = g_new0 (FbPanelPicture, 1);

  self->entries = g_hash_table_new_full (NULL, NULL, NULL, free_entry);
  self->order = g_ptr_array_new ();
  self->damage = g_array_new (FALSE, FALSE, sizeof (FbRect));
  return self;
}

void
fb_panel_picture_free (FbPanelPicture *self)
{
  g_clear_pointer (&self->surface, cairo_surface_destroy);
  g_hash_table_unref (self->entries);
  g_ptr_array_unref (self->order);
  g_array_unref (self->damage);
  g_free (self);
}

cairo_surface_t *
fb_panel_picture_get_surface (const FbPanelPicture *self)
{
  return self->surface;
}

const GArray *
fb_panel_picture_get_damage (const FbPanelPicture *self)
{
  return self->damage;
}

static FbRect
find_area (const FbInstrument *instrument, double scale)
{
  FbRect extents = fb_instrument_get_extents (instrument);

  return fb_rect_around (
      (FbPoint){ floor (extents.x * scale), floor (extents.y * scale) },
      (FbPoint){ ceil ((extents.x + extents.width) * scale), ceil ((extents.y + extents.height) * scale) },
      1);
}

static gboolean
has_past (const FbInstrument *instrument)
{
  for (int i = 0; i < instrument->type->n_properties; i++)
    if (instrument->settings[i].pens)
      return TRUE;
  return FALSE;
}

static void
review (FbPanelPicture *self, const FbInstrument *instrument, const FbPanelLook *before)
{
  Entry *entry = g_hash_table_lookup (self->entries, instrument);
  guint pose = instrument->type->get_pose ? instrument->type->get_pose (instrument, &self->look) : 0;
  int place = (int) self->order->len;

  if (!entry)
    g_hash_table_insert (self->entries, (gpointer) instrument, entry = g_new0 (Entry, 1));
  if (entry->form_stamp != instrument->form_stamp)
    clear_stills (entry);

  if (entry->live_stamp != instrument->live_stamp || entry->pose != pose || entry->place != place ||
      (before->blink != self->look.blink && fb_instrument_is_blinking (instrument)) ||
      (before->now_us != self->look.now_us && has_past (instrument)))
    {
      FbRect area = find_area (instrument, self->viewport.scale);

      if (!fb_rect_is_empty (entry->area) && !fb_rect_equal (area, entry->area))
        g_array_append_val (self->damage, entry->area);
      g_array_append_val (self->damage, area);
      entry->area = area;
    }

  entry->instrument = instrument;
  entry->form_stamp = instrument->form_stamp;
  entry->live_stamp = instrument->live_stamp;
  entry->update = self->update;
  entry->place = place;
  entry->pose = pose;
  g_ptr_array_add (self->order, entry);
}

static gboolean
drop_if_gone (gpointer instrument, gpointer data, gpointer user_data)
{
  FbPanelPicture *self = user_data;
  Entry *entry = data;

  if (entry->update != self->update)
    g_array_append_val (self->damage, entry->area);
  return entry->update != self->update;
}

/* Equipment keeps a wide margin for its caption, and most of that is empty. */
static FbRect
find_ink (cairo_surface_t *surface)
{
  int width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  int left = width, right = 0, top = height, bottom = 0;
  const guint32 *row;

  cairo_surface_flush (surface);
  row = (const guint32 *) cairo_image_surface_get_data (surface);
  for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride (surface) / sizeof *row)
    for (int x = 0; x < width; x++)
      if (row[x])
        {
          left = MIN (left, x);
          right = MAX (right, x + 1);
          top = MIN (top, y);
          bottom = y + 1;
        }
  return (FbRect){ left, top, MAX (right - left, 0), MAX (bottom - top, 0) };
}

static const Still *
get_still (const FbPanelPicture *self, Entry *entry)
{
  FbColour colour = fb_instrument_get_colour (entry->instrument, FB_COMMON_COLOUR, 1);
  const char *label = entry->instrument->label;
  Still *still;
  cairo_t *cr;

  for (still = entry->stills; still < entry->stills + N_STILLS; still++)
    if (still->surface && still->pose == entry->pose && still->colour == colour &&
        g_strcmp0 (still->label, label) == 0)
      return still;

  still = &entry->stills[entry->next_still];
  entry->next_still = (entry->next_still + 1) % N_STILLS;
  clear_still (still);
  *still = (Still){ cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) entry->area.width,
                                                (int) entry->area.height),
                    entry->pose, colour, g_strdup (label) };
  cr = cairo_create (still->surface);
  cairo_translate (cr, -entry->area.x, -entry->area.y);
  cairo_scale (cr, self->viewport.scale, self->viewport.scale);
  fb_instrument_draw_still (entry->instrument, cr, &self->look);
  cairo_destroy (cr);
  still->ink = fb_rect_shift (find_ink (still->surface), entry->area.x, entry->area.y);
  return still;
}

static void
draw_entry (const FbPanelPicture *self, cairo_t *cr, Entry *entry)
{
  FbRect area = entry->area;
  gboolean kept = fb_instrument_is_plain (entry->instrument) &&
                  area.width * area.height < MOST_STILL_PIXELS && MAX (area.width, area.height) < G_MAXINT16;

  if (kept && entry->instrument->type->draw_still)
    {
      const Still *still = get_still (self, entry);

      cairo_set_source_surface (cr, still->surface, area.x, area.y);
      cairo_rectangle (cr, still->ink.x, still->ink.y, still->ink.width, still->ink.height);
      cairo_fill (cr);
    }
  cairo_save (cr);
  cairo_scale (cr, self->viewport.scale, self->viewport.scale);
  (kept ? fb_instrument_draw_live : fb_instrument_draw) (entry->instrument, cr, &self->look);
  cairo_restore (cr);
}

static void
repaint (const FbPanelPicture *self, FbRect area)
{
  cairo_t *cr = cairo_create (self->surface);

  cairo_translate (cr, self->viewport.x, self->viewport.y);
  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  cairo_clip (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  fb_set_colour (cr, self->viewport.ground);
  cairo_paint (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_OVER);
  for (guint i = 0; i < self->order->len; i++)
    if (fb_rect_meets (((Entry *) self->order->pdata[i])->area, area))
      draw_entry (self, cr, self->order->pdata[i]);
  cairo_destroy (cr);
}

/* Returns whether all of the surface is out of date. */
static gboolean
adopt (FbPanelPicture *self, const FbPanelLook *look, const FbPanelViewport *viewport)
{
  const FbPanelViewport *old = &self->viewport;
  gboolean restyled = look->dark != self->look.dark || look->hard != self->look.hard ||
                      look->editing != self->look.editing || viewport->scale != old->scale;
  gboolean resized = !self->surface || viewport->width != old->width || viewport->height != old->height;
  gboolean moved = viewport->x != old->x || viewport->y != old->y || viewport->ground != old->ground;

  if (restyled)
    g_hash_table_remove_all (self->entries);
  if (resized)
    {
      g_clear_pointer (&self->surface, cairo_surface_destroy);
      self->surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, viewport->width, viewport->height);
    }
  self->look = *look;
  self->viewport = *viewport;
  return restyled || resized || moved;
}

gboolean
fb_panel_picture_update (FbPanelPicture *self, FbInstrument *const *instruments, int n_instruments,
                         const FbPanelLook *look, const FbPanelViewport *viewport)
{
  FbRect whole = { -viewport->x, -viewport->y, viewport->width, viewport->height };
  FbPanelLook before = self->look;
  gboolean all;

  g_return_val_if_fail (viewport->scale > 0 && viewport->width >= 0 && viewport->height >= 0, FALSE);

  all = adopt (self, look, viewport);
  self->update++;
  g_ptr_array_set_size (self->order, 0);
  g_array_set_size (self->damage, 0);
  for (int i = 0; i < n_instruments; i++)
    review (self, instruments[i], &before);
  g_hash_table_foreach_remove (self->entries, drop_if_gone, self);

  if (all)
    g_array_index (g_array_set_size (self->damage, 1), FbRect, 0) = whole;
  if (self->damage->len > n_instruments * MOST_DAMAGE)
    repaint (self, whole);
  else
    for (guint i = 0; i < self->damage->len; i++)
      if (fb_rect_meets (g_array_index (self->damage, FbRect, i), whole))
        repaint (self, g_array_index (self->damage, FbRect, i));
  cairo_surface_flush (self->surface);
  return self->damage->len > 0;
}
