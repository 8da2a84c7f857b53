#include "widgets-lib/instruments/fb-svg-instrument.h"

#include "widgets-lib/fb-format.h"
#include "widgets-lib/instruments/fb-face.h"
#include "widgets-lib/instruments/fb-svg-symbol.h"

#define LONGEST_SIDE 400 /* of a new instrument */

/* The common properties that a part copies, in their order, ended by 0. */
static const int FOR_TEXT[] = { FB_COMMON_VISIBLE,
                                FB_COMMON_COLOUR_BY,
                                FB_COMMON_COLOURS,
                                FB_COMMON_LABEL,
                                FB_COMMON_TEXT_BY,
                                FB_COMMON_TEXTS,
                                0 };
static const int FOR_SHAPES[] = {
  FB_COMMON_VISIBLE,   FB_COMMON_COLOUR_BY, FB_COMMON_COLOURS,   FB_COMMON_FILL_BY,     FB_COMMON_FILL_LOW,
  FB_COMMON_FILL_HIGH, FB_COMMON_TURN_BY,   FB_COMMON_TURN_GAIN, FB_COMMON_TURN_OFFSET, 0
};

/* Where those are, from the part's first. */
enum
{
  VISIBLE,
  COLOUR_BY,
  COLOURS,
  LABEL = 3,
  TEXT_BY,
  TEXTS,
  FILL_BY = 3,
  FILL_LOW,
  FILL_HIGH,
  TURN_BY,
  TURN_GAIN,
  TURN_OFFSET,
};

typedef struct
{
  FbInstrumentType type;
  FbSvgSymbol *symbol;
  int firsts[FB_SVG_MOST_PARTS];
  GArray *properties;
  GPtrArray *strings;
} SvgType;

/* The steps are the property after @signal. */
static const FbInstrumentStep *
pick_step (const FbInstrument *self, int signal)
{
  int n;
  const FbInstrumentStep *steps = fb_instrument_get_steps (self, signal + 1, &n);

  while (n-- > 0)
    if (fb_instrument_get_number (self, signal) >= steps[n].from)
      return &steps[n];
  return NULL;
}

/* Returns: (transfer full) (nullable). */
static char *
make_text (const FbInstrument *self, int first)
{
  const FbInstrumentStep *step = pick_step (self, first + TEXT_BY);
  const char *label = fb_instrument_get_text (self, first + LABEL);
  FbReading reading = { fb_instrument_get_number (self, first + TEXT_BY) };
  g_autofree char *number = NULL;
  GString *text;

  if (!fb_instrument_is_given (self, first + TEXT_BY))
    return *label ? g_strdup (label) : NULL;
  number = fb_format_reading (reading, reading.value == floor (reading.value) ? FB_INT : FB_REAL, NULL);
  text = g_string_new (step ? step->word : *label ? label : "{}");
  g_string_replace (text, "{}", number, 0);
  return g_string_free (text, FALSE);
}

static FbSvgLook
make_look (const FbInstrument *self, int first, gboolean is_text)
{
  const FbInstrumentStep *step = pick_step (self, first + COLOUR_BY);
  FbSvgLook look = { fb_instrument_get_number (self, first + VISIBLE) == 0, step ? step->colour : 0 };

  if (is_text)
    return look;
  if (fb_instrument_is_given (self, first + FILL_BY))
    look.empty = 1 - fb_instrument_get_fraction (self, first + FILL_BY, first + FILL_LOW, first + FILL_HIGH);
  look.angle = (fb_instrument_get_number (self, first + TURN_BY) -
                fb_instrument_get_number (self, first + TURN_OFFSET)) *
               fb_instrument_get_number (self, first + TURN_GAIN);
  return look;
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  const SvgType *type = fb_instrument_get_descriptor (self)->data;
  guint n_parts;
  const FbSvgPart *parts = fb_svg_symbol_get_parts (type->symbol, &n_parts);
  FbSvgLook looks[FB_SVG_MOST_PARTS];
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < n_parts; i++)
    {
      looks[i] = make_look (self, type->firsts[i], parts[i].is_text);
      g_ptr_array_add (texts, parts[i].is_text ? make_text (self, type->firsts[i]) : NULL);
      looks[i].text = texts->pdata[i];
    }
  if (!fb_instrument_get_memo (self))
    fb_instrument_set_memo (self, fb_svg_view_new (type->symbol), (GDestroyNotify) fb_svg_view_free);
  fb_svg_view_draw (fb_instrument_get_memo (self), face->cr, fb_face_get_box (face), looks);
}

/* Takes @text. */
static const char *
keep (SvgType *self, char *text)
{
  g_ptr_array_add (self->strings, text);
  return text;
}

static void
add_properties (SvgType *self, const FbSvgPart *part)
{
  for (const int *common = part->is_text ? FOR_TEXT : FOR_SHAPES; *common; common++)
    {
      FbInstrumentProperty property = *fb_instrument_type_get_property (&self->type, *common);

      property.key = keep (self, g_strdup_printf ("%s_%s", part->id, property.key));
      /* Translators: an element of an SVG, and one of its properties. */
      property.label = keep (self, g_strdup_printf (C_ ("part", "%s: %s"), part->id, _ (property.label)));
      property.fill = FB_FILL_NOTHING;
      g_array_append_val (self->properties, property);
    }
}

FbInstrumentType *
fb_svg_instrument_type_new (const char *name, const char *svg, GError **error)
{
  FbSvgSymbol *symbol = fb_svg_symbol_new (svg, error);
  const FbSvgPart *parts;
  guint n_parts;
  SvgType *self;
  FbRect size;
  double scale;

  if (!symbol)
    return NULL;

  self = g_new0 (SvgType, 1);
  self->symbol = symbol;
  self->properties = g_array_new (FALSE, FALSE, sizeof (FbInstrumentProperty));
  self->strings = g_ptr_array_new_with_free_func (g_free);
  parts = fb_svg_symbol_get_parts (symbol, &n_parts);
  for (guint i = 0; i < n_parts; i++)
    {
      self->firsts[i] = (int) self->properties->len;
      add_properties (self, &parts[i]);
    }

  size = fb_svg_symbol_get_size (symbol);
  scale = MIN (1, LONGEST_SIDE / MAX (size.width, size.height));
  name = keep (self, g_strdup (name));
  self->type = (FbInstrumentType){
    name,
    name,
    N_ ("Symbols"),
    N_ ("A drawing whose named elements follow tags"),
    .size = { fb_snap_up (MAX (size.width * scale, 1)), fb_snap_up (MAX (size.height * scale, 1)) },
    .properties = (const FbInstrumentProperty *) self->properties->data,
    .n_properties = (int) self->properties->len,
    .data = self,
    .draw_live = draw_live,
  };
  return &self->type;
}

void
fb_svg_instrument_type_free (FbInstrumentType *type)
{
  SvgType *self = (SvgType *) type;

  fb_svg_symbol_unref (self->symbol);
  g_array_unref (self->properties);
  g_ptr_array_unref (self->strings);
  g_free (self);
}
