/* What a report says, with no layout. All its text is plain, and may be anything that a user typed. Once it
 * is made, any threads may read it at once. */
#pragma once

#include "canvas/report/fb-figure.h"
#include "widgets-lib/fb-theme.h"

#include <gio/gio.h>

#define FB_MAX_COLUMNS 5

typedef enum
{
  FB_TONE_PLAIN,
  FB_TONE_FAINT,
  FB_TONE_STRONG,
  FB_TONE_GOOD,
  FB_TONE_BAD,
  FB_TONE_WARNING,
} FbTone;

typedef struct
{
  const char *text;
  FbTone tone;
  const char *detail; /* smaller, beneath it; may be NULL or empty */
} FbPassage;

typedef struct
{
  const char *title; /* NULL in all the columns of a table with no head */
  int percent;       /* of the width; 0 after the last column */
  gboolean is_number;
} FbColumn;

typedef enum
{
  FB_PART_HEADING,
  FB_PART_TEXT,
  FB_PART_NOTICE, /* text that must not be missed */
  FB_PART_TABLE,
  FB_PART_FIGURE, /* its words are its caption */
  FB_PART_BLANKS, /* a line to write on, for each of its columns */
} FbPartKind;

typedef struct
{
  FbPartKind kind;
  FbPassage words;
  FbColumn columns[FB_MAX_COLUMNS];
  int n_columns;
  GArray *cells; /* of FbPassage, row by row */
  FbFigure *figure;
} FbPart;

typedef struct
{
  const char *kind; /* over the title */
  const char *title;
  const char *name;   /* one line that tells it from others: for the foot of each page, and for its file */
  FbPassage verdict;  /* beside the title, with the score as its detail */
  GPtrArray *parts;   /* of FbPart */
  GStringChunk *text; /* holds all of it */
} FbDocument;

FbDocument *fb_document_new (void);
FbDocument *fb_document_ref (FbDocument *self);
void fb_document_unref (FbDocument *self);

/* Returns: (transfer none): text that lasts as long as @self, as all that is put into it must. */
const char *fb_document_print (FbDocument *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Returns: (transfer none). */
FbPart *fb_document_add (FbDocument *self, FbPartKind kind, FbPassage words);
FbPart *fb_document_add_columns (FbDocument *self, FbPartKind kind, const FbColumn columns[FB_MAX_COLUMNS]);
void fb_part_add_row (FbPart *self, const FbPassage cells[FB_MAX_COLUMNS]);

FbColour fb_tone_get_colour (FbTone tone);

/* For text in the units of a page, which are 96 to the inch. Returns: (transfer none): this thread's. */
PangoContext *fb_document_get_context (void);

/* One file that needs no other. Returns: (transfer full). */
char *fb_document_to_html (const FbDocument *self);

/* Whether @name ends in .pdf or .html, which says the format; if not, @error says so. */
gboolean fb_document_check_name (const char *name, GError **error);

/* Replaces @file, whole or not at all. It waits for the disk. */
gboolean fb_document_save (FbDocument *self, GFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbDocument, fb_document_unref)
