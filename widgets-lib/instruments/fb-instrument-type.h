/* The descriptor of an instrument: its only description. The palette, the inspector, the offers for a dropped
 * tag and the manual all come from it. Strings for people are marked with N_() and translated where shown. */
#pragma once

#include "engine/sdk/flyball-sdk.h"
#include "widgets-lib/fb-geometry.h"
#include "widgets-lib/fb-theme.h"

typedef struct FbInstrument FbInstrument;

/* Properties */

typedef enum
{
  FB_TAKES_TEXT,
  FB_TAKES_NUMBER, /* finite; with no preset it may be empty, which reads as NAN */
  FB_TAKES_SWITCH, /* true or false */
  FB_TAKES_CHOICE, /* one of `choices`; reads as its index */
  FB_TAKES_COLOUR, /* a name, #RRGGBB or #RRGGBBAA; empty leaves it to the instrument */
  FB_TAKES_STEPS,  /* "0=Stopped; 1=Running": a word for each value from there upwards */
  FB_TAKES_POINTS, /* "x,y x,y ..." */
  FB_TAKES_IMAGE,  /* PNG or JPEG bytes, in Base64 */

  /* These are bindings: "@NAME", or empty. */
  FB_TAKES_SIGNAL, /* a tag that is read; or a constant number */
  FB_TAKES_TARGET, /* a tag that is read and written */
  FB_TAKES_ALARM,
  FB_TAKES_MODULE,
  FB_TAKES_PANEL,
  FB_TAKES_TREND,
} FbTakes;

/* What a builder puts in the property when a tag is dropped. */
typedef enum
{
  FB_FILL_NOTHING,
  FB_FILL_TAG,
  FB_FILL_MODULE, /* the tag's module */
  FB_FILL_LABEL,
  FB_FILL_UNIT,
  FB_FILL_LOW,
  FB_FILL_HIGH,
} FbFill;

typedef struct
{
  FbTakes kind;
  const char *key;
  const char *label;
  const char *help;   /* or NULL */
  const char *preset; /* or NULL */
  FbFill fill;
  const char *const *choices; /* NULL-ended */
  double least, most;         /* of a number; both 0 if it has no limits */
  gboolean colours;           /* the words of the steps are colours */
  gboolean past;              /* a signal whose past is drawn: see fb_instrument_set_pens() */
  const char *port;           /* while empty, it is bound to this port of the FB_FILL_MODULE property */
  const char *other_port;     /* instead, for any of the type's `algorithms` but the first; or NULL */
} FbInstrumentProperty;

#define FB_CHOICES(...) .choices = ((const char *const[]){ __VA_ARGS__, NULL })

/* Every instrument has these, beside its own, which count from 0. */
enum
{
  FB_COMMON_FIRST = -16,
  FB_COMMON_LABEL = FB_COMMON_FIRST,
  FB_COMMON_COLOUR,
  FB_COMMON_ALARM,
  FB_COMMON_FACEPLATE,
  FB_COMMON_CONFIRM,
  FB_COMMON_VISIBLE,
  FB_COMMON_COLOUR_BY,
  FB_COMMON_COLOURS,
  FB_COMMON_TEXT_BY,
  FB_COMMON_TEXTS,
  FB_COMMON_FILL_BY,
  FB_COMMON_FILL_LOW,
  FB_COMMON_FILL_HIGH,
  FB_COMMON_TURN_BY,
  FB_COMMON_TURN_GAIN,
  FB_COMMON_TURN_OFFSET,
};

/* Drawing */

/* What all the instruments of a panel share. */
typedef struct
{
  gboolean dark;
  gboolean hard;    /* the ground is a hard panel's, not a mimic's */
  gboolean editing; /* what is invisible is drawn faintly, and an empty instrument says what it needs */
  gboolean blink;   /* the dark half of a blink */
  gint64 now_us;    /* the plant's clock */
} FbPanelLook;

/* Where an instrument draws: from 0,0 to `width`,`height`, which is never under its least size. */
typedef struct
{
  cairo_t *cr; /* NULL while it is operated */
  double width, height;
  double pixel; /* the size of a device pixel */
  const FbPanelLook *look;
} FbFace;

/* Operating */

typedef enum
{
  FB_TOUCH_PRESS, /* of the primary button */
  FB_TOUCH_DRAG,
  FB_TOUCH_RELEASE,
  FB_TOUCH_CANCEL,    /* the pointer, the focus or the window was lost; or Escape */
  FB_TOUCH_KEY_PRESS, /* Space or Return, not repeated */
  FB_TOUCH_KEY_RELEASE,
  FB_TOUCH_STEP, /* an arrow key or a page key */
} FbTouchKind;

typedef struct
{
  FbTouchKind kind;
  FbPoint point;
  int steps; /* 1 for up or right, -1 for down or left, 10 and -10 for the page keys */
} FbTouch;

typedef enum
{
  FB_OPERATION_NONE,
  FB_OPERATION_WRITE, /* `value` */
  FB_OPERATION_PRESS,
  FB_OPERATION_LIFT,
  FB_OPERATION_PULSE, /* a press, and a lift at once */
  FB_OPERATION_ASK,   /* for a number from `low` to `high`, which is then written; it is now `value` */
  FB_OPERATION_OPEN_PANEL,
  FB_OPERATION_OPEN_FACEPLATE,
  FB_OPERATION_ACKNOWLEDGE,
} FbOperationKind;

typedef struct
{
  FbOperationKind kind;
  int property; /* the binding that it acts on */
  double value, low, high;
  gboolean then_pulse; /* once the number is written, the binding `pulsed` is pulsed */
  int pulsed;
  gboolean confirm; /* ask the operator first */
} FbOperation;

/* What a control remembers from one touch to the next. All zero is at rest. */
typedef struct
{
  int held;      /* the part that is held, counted from 1 */
  gboolean open; /* its guard */
  gboolean dragged;
  FbPoint point; /* from where the next drag is measured */
  double value;  /* where a drag has got to; nothing is written until it is released */
} FbGesture;

/* Which tags an instrument suits, as bits. */
enum
{
  FB_SUITS_REAL = 1 << FB_REAL,
  FB_SUITS_INT = 1 << FB_INT,
  FB_SUITS_BOOL = 1 << FB_BOOL,
  FB_SUITS_NUMBER = FB_SUITS_REAL | FB_SUITS_INT,
};

typedef struct
{
  double width, height;
} FbInstrumentSize;

/* It need not be static, but must outlive its instruments. */
typedef struct
{
  const char *name; /* in the language, such as RoundMeter */
  const char *title, *group, *summary;
  const char *help; /* or NULL */

  FbInstrumentSize size, least; /* below the least, the drawing is shrunk */
  gboolean keeps_aspect;        /* it is drawn in the middle of a box of another shape */
  gboolean magnifies;           /* the face is `size`, or longer one way, and is magnified to fill the box */
  gboolean turns;               /* it magnifies, and lies along the box's longer side */
  double margin;                /* it draws this far outside the face */
  const FbPoint *nozzles;       /* where pipes join, in fractions of the face */
  int n_nozzles;

  const FbInstrumentProperty *properties;
  int n_properties;
  gconstpointer data;

  guint suits;            /* FB_SUITS_ bits; a FB_TAKES_TARGET to fill also needs a writable tag */
  int rank;               /* among those that suit: 1 (seldom wanted) to 9 */
  const char *units;      /* those that it suits best, between spaces; or NULL */
  const char *algorithms; /* the same, for the algorithm of the tag's module */

  gboolean shows_alarm; /* it draws FB_COMMON_ALARM itself, and wants no marker */
  gboolean shows_fill;  /* it draws fb_instrument_get_fill() itself */

  /* The still part is kept as a picture, so it may be rich. It depends on the properties, the look's `dark`,
   * `hard` and `editing`, the label and colour in force, and the pose: a number for whatever else it shows,
   * such as lit or dark. The live part is drawn over it at each change, and has about 15 µs. Each may be
   * NULL. */
  guint (*get_pose) (const FbInstrument *self, const FbPanelLook *look);
  void (*draw_still) (const FbInstrument *self, const FbFace *face);
  void (*draw_live) (const FbInstrument *self, const FbFace *face);

  /* The touch is in the face's coordinates. It changes nothing but @gesture. If this is NULL, a click opens
   * the faceplate. */
  FbOperation (*operate) (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture);

  /* Whether @point of the face is on it. If this is NULL, all of the face is. */
  gboolean (*contains) (const FbInstrument *self, const FbFace *face, FbPoint point);
} FbInstrumentType;

#define FB_PROPERTIES(array) .properties = (array), .n_properties = G_N_ELEMENTS (array)

/* The library, in the palette's order. Returns: (transfer none): NULL-ended. */
const FbInstrumentType *const *fb_instrument_types_list (void);
const FbInstrumentType *fb_instrument_types_find (const char *name);

/* Has the list end with the NULL-ended @loaded, but for any whose name is taken. If that changes it, the list
 * is at a new address, and the old one stays good. */
#define FB_LOADED_GROUP N_ ("Libraries")
void fb_instrument_types_set_loaded (const FbInstrumentType *const *loaded);

/* @index is from FB_COMMON_FIRST up to `n_properties`. */
const FbInstrumentProperty *fb_instrument_type_get_property (const FbInstrumentType *type, int index);
gboolean fb_instrument_type_find_property (const FbInstrumentType *type, const char *key, int *index);

/* A tag that is dropped on a panel. Strings but the first may be NULL, and the range NAN. */
typedef struct
{
  const char *tag, *label, *unit;
  const char *module, *algorithm;
  FbType type;
  gboolean writable;
  double low, high;
} FbDroppedTag;

/* 0 if it does not suit @tag; more is better. */
int fb_instrument_type_rate (const FbInstrumentType *type, const FbDroppedTag *tag);

/* Returns: (transfer full) (nullable): the text of @property for @tag. */
char *fb_instrument_property_fill (const FbInstrumentProperty *property, const FbDroppedTag *tag);

/* Whether @text may be its value. The error names the word and the remedy. */
gboolean fb_instrument_property_check (const FbInstrumentProperty *property, const char *text,
                                       GError **error);

/* The names of colours. Returns: (transfer none): NULL-ended. */
const char *const *fb_colour_list_names (void);
gboolean fb_colour_parse (const char *text, FbColour *colour);

#define FB_IMAGE_MOST_BYTES (2 * 1024 * 1024)
#define FB_IMAGE_MOST_SIDE 4096

/* The port of a module of @algorithm, which may be NULL, that property @index follows; or NULL. */
const char *fb_instrument_type_get_port (const FbInstrumentType *type, int index, const char *algorithm);
