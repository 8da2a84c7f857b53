#include "widgets-lib/instruments/fb-face.h"
#include "widgets-lib/instruments/fb-library.h"
#include "widgets-lib/instruments/mimic/fb-mimic.h"

#include <string.h>

#define AT(name) [FB_COMMON_##name - FB_COMMON_FIRST]

/* clang-format off */
static const FbInstrumentProperty COMMON[-FB_COMMON_FIRST] = {
  AT (LABEL) = { FB_TAKES_TEXT, "label", N_ ("Label"), N_ ("The words on it"), .fill = FB_FILL_LABEL },
  AT (COLOUR) = { FB_TAKES_COLOUR, "colour", N_ ("Colour"), N_ ("Of its main part, such as the needle, lens or body") },
  AT (ALARM) = { FB_TAKES_ALARM, "alarm", N_ ("Alarm"), N_ ("The alarm whose state it shows") },
  AT (FACEPLATE) = { FB_TAKES_MODULE, "faceplate", N_ ("Faceplate"),
                     N_ ("The module whose faceplate a click opens, unless the click operates a control") },
  AT (CONFIRM) = { FB_TAKES_SWITCH, "confirm", N_ ("Confirm"), N_ ("Asks before it changes the plant"), "false" },
  AT (VISIBLE) = { FB_TAKES_SIGNAL, "visible", N_ ("Visible"), N_ ("It is hidden while this is good and 0"), "1" },
  AT (COLOUR_BY) = { FB_TAKES_SIGNAL, "colour_by", N_ ("Colour Follows"), N_ ("The tag that picks one of the colours") },
  AT (COLOURS) = { FB_TAKES_STEPS, "colours", N_ ("Colours"), N_ ("A colour for each value from there upwards"),
                   "0=grey; 1=green", .colours = TRUE },
  AT (TEXT_BY) = { FB_TAKES_SIGNAL, "text_by", N_ ("Text Follows"),
                   N_ ("The tag that picks one of the texts, and whose value replaces {} in the label") },
  AT (TEXTS) = { FB_TAKES_STEPS, "texts", N_ ("Texts"), N_ ("A label for each value from there upwards") },
  AT (FILL_BY) = { FB_TAKES_SIGNAL, "fill_by", N_ ("Fill Follows"), N_ ("The tag that fills it from the bottom") },
  AT (FILL_LOW) = { FB_TAKES_NUMBER, "fill_low", N_ ("Empty At"), N_ ("The value at which it is empty"), "0" },
  AT (FILL_HIGH) = { FB_TAKES_NUMBER, "fill_high", N_ ("Full At"), N_ ("The value at which it is full"), "100" },
  AT (TURN_BY) = { FB_TAKES_SIGNAL, "turn_by", N_ ("Rotation Follows"), N_ ("The tag that turns it clockwise") },
  AT (TURN_GAIN) = { FB_TAKES_NUMBER, "turn_gain", N_ ("Rotation Gain"), N_ ("Degrees for each unit of that tag"), "1" },
  AT (TURN_OFFSET) = { FB_TAKES_NUMBER, "turn_zero", N_ ("Upright At"), N_ ("The value at which it is not turned"), "0" },
};
/* clang-format on */

static GMutex mutex;
static GPtrArray *lists; /* each that there has been, since a caller may still walk it */

static gboolean
is_named (gconstpointer type, gconstpointer name)
{
  return g_ascii_strcasecmp (((const FbInstrumentType *) type)->name, name) == 0;
}

static void
renew_list (const FbInstrumentType *const *loaded)
{
  const FbInstrumentType *const *groups[] = { fb_hard_instruments, fb_mimic_instruments,
                                              fb_general_instruments, loaded };
  g_autoptr (GPtrArray) types = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  const GPtrArray *last = lists ? lists->pdata[lists->len - 1] : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    for (const FbInstrumentType *const *type = groups[i]; type && *type; type++)
      if (!g_ptr_array_find_with_equal_func (types, (*type)->name, is_named, NULL))
        g_ptr_array_add (types, (gpointer) *type);
  if (!lists)
    lists = g_ptr_array_new ();
  if (!last || last->len != types->len ||
      memcmp (last->pdata, types->pdata, last->len * sizeof (gpointer)) != 0)
    g_ptr_array_add (lists, g_steal_pointer (&types));
}

const FbInstrumentType *const *
fb_instrument_types_list (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (!lists)
    renew_list (NULL);
  return (const FbInstrumentType *const *) ((GPtrArray *) lists->pdata[lists->len - 1])->pdata;
}

void
fb_instrument_types_set_loaded (const FbInstrumentType *const *loaded)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  renew_list (loaded);
}

const FbInstrumentType *
fb_instrument_types_find (const char *name)
{
  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    if (g_str_equal ((*type)->name, name))
      return *type;
  return NULL;
}

const FbInstrumentProperty *
fb_instrument_type_get_property (const FbInstrumentType *type, int index)
{
  g_return_val_if_fail (index >= FB_COMMON_FIRST && index < type->n_properties, NULL);

  return index < 0 ? &COMMON[index - FB_COMMON_FIRST] : &type->properties[index];
}

gboolean
fb_instrument_type_find_property (const FbInstrumentType *type, const char *key, int *index)
{
  for (*index = type->n_properties - 1; *index >= FB_COMMON_FIRST; --*index)
    if (g_str_equal (fb_instrument_type_get_property (type, *index)->key, key))
      return TRUE;
  return FALSE;
}

static gboolean
has_word (const char *words, const char *word)
{
  g_auto (GStrv) list = g_strsplit (words ? words : "", " ", -1);

  return word && g_strv_contains ((const char *const *) list, word);
}

int
fb_instrument_type_rate (const FbInstrumentType *type, const FbDroppedTag *tag)
{
  int rating = MAX (type->rank, 1);

  if (has_word (type->algorithms, tag->algorithm))
    return rating + 30;
  if (!(type->suits & (1u << tag->type)))
    return 0;

  for (int i = 0; i < type->n_properties; i++)
    if (type->properties[i].fill == FB_FILL_TAG && type->properties[i].kind == FB_TAKES_TARGET)
      {
        if (!tag->writable)
          return 0;
        rating += 10;
      }
  return rating + (has_word (type->units, tag->unit) ? 9 : 0);
}

static char *
print_number (double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return isfinite (value) ? g_strdup (g_ascii_formatd (digits, sizeof digits, "%.15g", value)) : NULL;
}

char *
fb_instrument_property_fill (const FbInstrumentProperty *property, const FbDroppedTag *tag)
{
  switch (property->fill)
    {
    case FB_FILL_TAG:
      return g_strconcat ("@", tag->tag, NULL);
    case FB_FILL_MODULE:
      return tag->module ? g_strconcat ("@", tag->module, NULL) : NULL;
    case FB_FILL_LABEL:
      return g_strdup (tag->label && *tag->label ? tag->label : tag->tag);
    case FB_FILL_UNIT:
      return g_strdup (tag->unit);
    case FB_FILL_LOW:
      return print_number (tag->low);
    case FB_FILL_HIGH:
      return print_number (tag->high);
    default:
      return NULL;
    }
}

const char *
fb_instrument_type_get_port (const FbInstrumentType *type, int index, const char *algorithm)
{
  const char *others = type->algorithms ? strchr (type->algorithms, ' ') : NULL;

  return has_word (others, algorithm) ? type->properties[index].other_port : type->properties[index].port;
}
