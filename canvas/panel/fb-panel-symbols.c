/* A use of a group symbol is taken apart into the instruments inside, so that each is drawn, fed and operated
 * like one that stands alone. */
#include "canvas/panel/fb-panel-symbols.h"

#include "engine/sdk/fb-words.h"
#include "widgets-lib/instruments/fb-face.h"

#define MARKER_ROOM 13

/* ---- Places ---- */

FbPoint
fb_panel_place_turn (FbPanelPlace self, FbPoint point)
{
  FbPoint centre = fb_rect_centre (self.box);
  double c = cos (self.angle_deg * G_PI / 180), s = sin (self.angle_deg * G_PI / 180);
  double x = point.x - centre.x, y = point.y - centre.y;

  if (fmod (self.angle_deg, 90) == 0)
    c = round (c), s = round (s);
  return (FbPoint){ centre.x + c * x - s * y, centre.y + s * x + c * y };
}

FbPoint
fb_panel_place_unturn (FbPanelPlace self, FbPoint point)
{
  return fb_panel_place_turn ((FbPanelPlace){ self.box, -self.angle_deg }, point);
}

FbRect
fb_panel_place_get_bounds (FbPanelPlace self)
{
  FbPoint centre = fb_rect_centre (self.box);
  FbPoint one = fb_panel_place_turn (self, (FbPoint){ self.box.x, self.box.y });
  FbPoint other = fb_panel_place_turn (self, (FbPoint){ self.box.x + self.box.width, self.box.y });
  double across = MAX (fabs (one.x - centre.x), fabs (other.x - centre.x));
  double down = MAX (fabs (one.y - centre.y), fabs (other.y - centre.y));

  return (FbRect){ centre.x - across, centre.y - down, 2 * across, 2 * down };
}

char *
fb_panel_print_points (const FbPoint *points, guint n_points, double scale)
{
  GString *text = g_string_new (NULL);
  char x[FB_NUMBER_SIZE], y[FB_NUMBER_SIZE];

  for (guint i = 0; i < n_points; i++)
    g_string_append_printf (text, "%s%s,%s", i ? " " : "", fb_format_number (x, points[i].x * scale),
                            fb_format_number (y, points[i].y * scale));
  return g_string_free (text, FALSE);
}

/* ---- Parameters ---- */

const char *
fb_parameter_match (const char *parameter, const char *value)
{
  g_autofree char *module = NULL;

  if (!fb_get_mention (parameter) || !fb_get_mention (value))
    return g_str_equal (parameter, value) ? "" : NULL;
  if (fb_same_name (parameter, value))
    return "";
  module = g_strndup (value, strcspn (value, "."));
  return fb_same_name (parameter, module) ? value + strlen (module) : NULL;
}

gboolean
fb_symbol_has_parameter (const FbItem *symbol, const char *value)
{
  for (int i = 0; i < symbol->n_properties; i++)
    if (fb_get_mention (symbol->properties[i].value) &&
        fb_parameter_match (symbol->properties[i].value, value))
      return TRUE;
  return FALSE;
}

/* One use of a symbol. */
typedef struct
{
  const FbInstrumentType *type;
  GHashTable *values; /* by key */
} Use;

static char *
substitute (const Use *use, const char *value)
{
  for (int i = 0; use && i < use->type->n_properties; i++)
    {
      const FbInstrumentProperty *parameter = &use->type->properties[i];
      const char *given = g_hash_table_lookup (use->values, parameter->key);
      const char *rest = given && parameter->preset ? fb_parameter_match (parameter->preset, value) : NULL;

      if (rest)
        return g_strconcat (given, rest, NULL);
    }
  return g_strdup (value);
}

static void
take_values (GHashTable *values, const FbItem *item, const Use *use)
{
  for (int i = 0; i < item->n_properties; i++)
    if (!fb_panel_is_own_key (item->kind, item->properties[i].key))
      g_hash_table_insert (values, (gpointer) item->properties[i].key,
                           substitute (use, item->properties[i].value));
}

/* What a use says of its colour, visibility and confirmation holds for each member that says nothing. */
static void
inherit (GHashTable *values, const Use *use)
{
  static const int INHERITED[] = { FB_COMMON_COLOUR, FB_COMMON_COLOUR_BY, FB_COMMON_COLOURS,
                                   FB_COMMON_VISIBLE, FB_COMMON_CONFIRM };

  for (guint i = 0; use && i < G_N_ELEMENTS (INHERITED); i++)
    {
      const char *key = fb_instrument_type_get_property (use->type, INHERITED[i])->key;
      const char *value = g_hash_table_lookup (use->values, key);
      int index;

      if (value && fb_instrument_type_find_property (use->type, key, &index) && index < 0)
        g_hash_table_insert (values, (gpointer) key, g_strdup (value));
    }
}

/* ---- Building ---- */

static void
draw_reason (const FbInstrument *self, const FbFace *face)
{
  fb_face_write_lines (face, fb_instrument_get_label (self), (FbFont){ 12 },
                       (FbRect){ 8, 18, face->width - 16, face->height - 24 }, FB_ALIGN_CENTRE,
                       fb_panel_get_ink (face->look));
}

static const FbInstrumentType BROKEN = { "Broken", N_ ("Broken instrument"), .size = { 200, 100 },
                                         .least = { 100, 60 }, .draw_still = draw_reason };

/* Behind the members of a symbol, for the alarm and the faceplate of the whole. */
static const FbInstrumentType FRAME = { "Frame", N_ ("Symbol"), .size = { 200, 100 }, .margin = MARKER_ROOM };

static FbInstrument *
add (GPtrArray *parts, const FbInstrumentType *type, FbPanelPlace place)
{
  FbInstrument *instrument = fb_instrument_new (type);

  fb_instrument_place (instrument, place.box, place.angle_deg);
  g_ptr_array_add (parts, instrument);
  return instrument;
}

static void
mark_broken (FbInstrument *instrument)
{
  fb_instrument_set_live (instrument, FB_COMMON_LABEL, 0, FB_LIVE_BROKEN);
}

static gboolean
set (FbInstrument *instrument, const char *key, const char *value, double scale)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);
  g_autofree char *scaled = NULL;
  const FbPoint *points;
  int index, n_points;
  FbTakes kind;

  if (!fb_instrument_type_find_property (type, key, &index))
    return FALSE;
  kind = fb_instrument_type_get_property (type, index)->kind;
  if (!fb_instrument_set (instrument, key, value + (kind == FB_TAKES_TEXT && *value == '@'), NULL))
    return FALSE;
  if (kind != FB_TAKES_POINTS || scale == 1)
    return TRUE;
  points = fb_instrument_get_points (instrument, index, &n_points);
  scaled = fb_panel_print_points (points, (guint) n_points, scale);
  return fb_instrument_set (instrument, key, scaled, NULL);
}

static void
set_all (FbInstrument *instrument, GHashTable *values, double scale)
{
  gboolean ok = TRUE;
  GHashTableIter iter;
  gpointer key, value;

  for (g_hash_table_iter_init (&iter, values); g_hash_table_iter_next (&iter, &key, &value);)
    ok &= set (instrument, key, value, scale);
  if (!ok)
    mark_broken (instrument);
}

static void build (FbPanelTypes *types, const FbItem *item, FbPanelPlace place, double scale, const Use *use,
                   GPtrArray *parts);

static void
build_frame (const Use *use, FbPanelPlace place, GPtrArray *parts)
{
  FbInstrument *frame = add (parts, &FRAME, place);
  GHashTableIter iter;
  gpointer key, value;
  int index;

  for (g_hash_table_iter_init (&iter, use->values); g_hash_table_iter_next (&iter, &key, &value);)
    if (!fb_instrument_type_find_property (use->type, key, &index) ||
        (index < 0 && !set (frame, key, value, 1)))
      mark_broken (frame);
}

static void
build_members (FbPanelTypes *types, const FbItem *symbol, const Use *use, FbPanelPlace place,
               GPtrArray *parts)
{
  const GPtrArray *members = fb_panel_types_list_members (types, symbol->id);
  FbInstrumentSize size = use->type->size;
  double scale = MIN (place.box.width / size.width, place.box.height / size.height);
  FbPoint middle = fb_rect_centre (place.box);

  build_frame (use, place, parts);
  for (guint i = 0; i < members->len; i++)
    {
      FbPanelPlace inner =
          fb_panel_get_place (members->pdata[i], fb_panel_types_get (types, members->pdata[i], NULL));
      FbPoint centre = fb_rect_centre (inner.box);
      double width = inner.box.width * scale, height = inner.box.height * scale;

      centre = fb_panel_place_turn (place, (FbPoint){ middle.x + (centre.x - size.width / 2) * scale,
                                                      middle.y + (centre.y - size.height / 2) * scale });
      inner = (FbPanelPlace){ { centre.x - width / 2, centre.y - height / 2, width, height },
                              inner.angle_deg + place.angle_deg };
      build (types, members->pdata[i], inner, scale, use, parts);
    }
}

static void
build (FbPanelTypes *types, const FbItem *item, FbPanelPlace place, double scale, const Use *use,
       GPtrArray *parts)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  const FbInstrumentType *type = fb_panel_types_get (types, item, &error);
  const FbItem *symbol = type ? fb_model_find_mentioned (fb_panel_types_get_model (types), type->name) : NULL;

  if (!type)
    {
      FbInstrument *broken = add (parts, &BROKEN, place);

      fb_instrument_set (broken, "label", error->message, NULL);
      mark_broken (broken);
      return;
    }

  inherit (values, use);
  if (symbol)
    take_values (values, symbol, use);
  take_values (values, item, use);
  if (symbol && !fb_item_get_property (symbol, "svg"))
    build_members (types, symbol, &(Use){ type, values }, place, parts);
  else
    set_all (add (parts, type, place), values, scale);
}

GPtrArray *
fb_panel_build (FbPanelTypes *types, const FbItem *item, FbPanelPlace place)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_instrument_free);

  build (types, item, place, 1, NULL, parts);
  return parts;
}

void
fb_panel_pose (FbInstrument *instrument)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);

  for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
    if (fb_instrument_get_binding (instrument, i))
      fb_instrument_set_live (instrument, i, i == FB_COMMON_VISIBLE, FB_LIVE_GOOD);
}
