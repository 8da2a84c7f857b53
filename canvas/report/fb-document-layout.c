/* Text is broken into lines first, and pages are filled by the line, so that nothing is too long to fit. */
#include "canvas/report/fb-document-layout.h"

#include "widgets-lib/fb-palette.h"

#include <glib/gi18n-lib.h>

#define WIDTH FB_FIGURE_WIDTH
#define LEFT ((FB_PAGE_WIDTH - WIDTH) / 2.0)
#define TOP 60
#define BOTTOM (FB_PAGE_HEIGHT - 76)
#define LINE 16
#define PAD 4   /* above and below a row */
#define INSET 6 /* beside a cell */
#define SIZE 12 /* of the text */
#define SMALL 10.5
#define VERDICT_WIDTH 150
#define RULE 0xd3d6dbff
#define MOST_KEPT (12 * LINE) /* a taller row or paragraph may be split */

typedef struct
{
  GPtrArray *pages;
  GStringChunk *text;
  PangoLayout *layout;
  double y;
  const FbPart *heading; /* waits to go on the same page as what follows it */
  const FbPart *table;   /* whose head a new page repeats */
} Flow;

static void
put (Flow *self, FbImprint imprint)
{
  g_array_append_val (g_ptr_array_index (self->pages, self->pages->len - 1), imprint);
}

static void
put_rule (Flow *self, FbColour colour, double thickness)
{
  put (self, (FbImprint){ { LEFT, self->y, WIDTH, thickness }, colour });
}

static FbImprint
style (const char *text, FbTone tone, double size, FbRect box, FbAlign align)
{
  return (FbImprint){ box, fb_tone_get_colour (tone), text, { size, tone >= FB_TONE_STRONG }, align };
}

/* Appends to @lines a copy of @whole for each line of its text. */
static void
wrap (Flow *self, FbImprint whole, GArray *lines)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  const char *text = whole.text;

  if (text == NULL || *text == '\0')
    return;
  pango_font_description_set_absolute_size (font, whole.font.size * PANGO_SCALE);
  pango_font_description_set_weight (font, whole.font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (self->layout, font);
  pango_layout_set_width (self->layout, pango_units_from_double (whole.box.width));
  pango_layout_set_text (self->layout, text, -1);
  for (GSList *link = pango_layout_get_lines_readonly (self->layout); link != NULL; link = link->next)
    {
      const PangoLayoutLine *line = link->data;

      whole.text =
          g_strchomp (g_string_chunk_insert_len (self->text, text + line->start_index, line->length));
      g_array_append_val (lines, whole);
    }
}

/* Returns: (transfer full): of FbImprint, not yet given their height on the page. */
static GArray *
wrap_cell (Flow *self, const FbPassage *cell, double x, double width, FbAlign align)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (FbImprint));
  FbRect box = { x, 0, width, LINE };

  wrap (self, style (cell->text, cell->tone, SIZE, box, align), lines);
  wrap (self, style (cell->detail, FB_TONE_FAINT, SMALL, box, align), lines);
  return lines;
}

static void
put_line (Flow *self, const GArray *lines, guint index)
{
  FbImprint line = g_array_index (lines, FbImprint, index);

  line.box.y = self->y;
  put (self, line);
}

static FbRect
get_column_box (const FbPart *part, int column, double y, double height)
{
  int before = 0;

  for (int i = 0; i < column; i++)
    before += part->columns[i].percent;
  return (FbRect){ LEFT + WIDTH * before / 100.0 + INSET, y,
                   WIDTH * part->columns[column].percent / 100.0 - 2 * INSET, height };
}

static FbAlign
get_align (const FbPart *table, int column)
{
  return table->columns[column].is_number ? FB_ALIGN_RIGHT : FB_ALIGN_LEFT;
}

static void
put_table_head (Flow *self, const FbPart *table)
{
  if (table->columns[0].title == NULL)
    return;
  put_rule (self, 0xeef0f3ff, LINE + 2 * PAD);
  for (int i = 0; i < table->n_columns; i++)
    put (self, style (table->columns[i].title, FB_TONE_STRONG, SMALL,
                      get_column_box (table, i, self->y + PAD, LINE), get_align (table, i)));
  self->y += LINE + 2 * PAD;
}

static void
begin_page (Flow *self)
{
  g_ptr_array_add (self->pages, g_array_new (FALSE, FALSE, sizeof (FbImprint)));
  self->y = TOP;
  if (self->table != NULL)
    put_table_head (self, self->table);
}

/* Sees that @height more will fit on the page. */
static void
make_room (Flow *self, double height)
{
  const FbPart *heading = g_steal_pointer (&self->heading);
  FbImprint line;

  if (self->y + height + (heading != NULL ? 3 * LINE : 0) > BOTTOM)
    begin_page (self);
  if (heading == NULL)
    return;
  self->y += self->y > TOP ? LINE : 0;
  line = style (heading->words.text, FB_TONE_STRONG, 15, (FbRect){ LEFT, self->y, WIDTH, 20 }, FB_ALIGN_LEFT);
  line.is_heading = TRUE;
  put (self, line);
  self->y += 26;
}

/* A cell that is followed by @more, on the same page. A notice has a ground of the colour of its tone. */
static void
put_words (Flow *self, const FbPart *part, double more)
{
  gboolean is_notice = part->kind == FB_PART_NOTICE;
  double indent = is_notice ? 14 : 0, pad = is_notice ? 7 : 0;
  g_autoptr (GArray) lines = wrap_cell (self, &part->words, LEFT + indent, WIDTH - 2 * indent, FB_ALIGN_LEFT);
  FbColour colour = fb_tone_get_colour (part->words.tone);
  double height = lines->len * LINE + 2 * pad;

  make_room (self, MIN (height, MOST_KEPT) + more);
  if (is_notice)
    {
      put_rule (self, fb_colour_fade (colour, 0.1), height);
      put (self, (FbImprint){ { LEFT, self->y, 3, height }, colour });
    }
  self->y += pad;
  for (guint i = 0; i < lines->len; i++, self->y += LINE)
    {
      make_room (self, LINE);
      put_line (self, lines, i);
    }
  self->y += pad;
}

static void
put_row (Flow *self, const FbPart *table, guint first)
{
  GArray *cells[FB_MAX_COLUMNS];
  int n_columns = table->n_columns;
  guint n_lines = 1;

  for (int i = 0; i < n_columns; i++)
    {
      FbRect box = get_column_box (table, i, 0, 0);

      cells[i] = wrap_cell (self, &g_array_index (table->cells, FbPassage, first + i), box.x, box.width,
                            get_align (table, i));
      n_lines = MAX (n_lines, cells[i]->len);
    }
  make_room (self, MIN (n_lines * LINE, MOST_KEPT) + 2 * PAD + (first == 0 ? LINE + 2 * PAD : 0));
  if (first == 0)
    put_table_head (self, self->table = table);
  self->y += PAD;
  for (guint line = 0; line < n_lines; line++, self->y += LINE)
    {
      make_room (self, LINE);
      for (int i = 0; i < n_columns; i++)
        if (line < cells[i]->len)
          put_line (self, cells[i], line);
    }
  self->y += PAD;
  put_rule (self, RULE, 0.6);
  for (int i = 0; i < n_columns; i++)
    g_array_unref (cells[i]);
}

static void
put_figure (Flow *self, const FbPart *part)
{
  int height = fb_figure_get_height (part->figure);

  put_words (self, part, height);
  make_room (self, height);
  put (self, (FbImprint){ { LEFT, self->y, WIDTH, height }, .figure = part->figure });
  self->y += height;
}

static void
put_blanks (Flow *self, const FbPart *part)
{
  make_room (self, 4 * LINE);
  self->y += 3 * LINE;
  for (int i = 0; i < part->n_columns; i++)
    {
      put (self, (FbImprint){ get_column_box (part, i, self->y, 0.6), fb_tone_get_colour (FB_TONE_FAINT) });
      put (self, style (part->columns[i].title, FB_TONE_FAINT, SMALL,
                        get_column_box (part, i, self->y + 2, LINE), FB_ALIGN_LEFT));
    }
  self->y += LINE;
}

static void
put_title (Flow *self, const FbDocument *document)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (FbImprint));
  FbRect stamp = { LEFT + WIDTH - VERDICT_WIDTH, TOP, VERDICT_WIDTH, 62 };
  FbRect box = { LEFT, TOP, WIDTH - VERDICT_WIDTH - 20, LINE };
  FbTone tone = document->verdict.tone;

  put (self, style (document->kind, FB_TONE_FAINT, 13, box, FB_ALIGN_LEFT));
  box.height = 30;
  wrap (self, style (document->title, FB_TONE_STRONG, 24, box, FB_ALIGN_LEFT), lines);
  put (self, (FbImprint){ stamp, fb_colour_fade (fb_tone_get_colour (tone), 0.1) });
  put (self, style (document->verdict.detail, tone, 24, (FbRect){ stamp.x, TOP + 5, stamp.width, 30 },
                    FB_ALIGN_CENTRE));
  put (self, style (document->verdict.text, tone, 14, (FbRect){ stamp.x, TOP + 35, stamp.width, 20 },
                    FB_ALIGN_CENTRE));
  self->y += 24;
  for (guint i = 0; i < lines->len; i++, self->y += box.height)
    {
      make_room (self, box.height);
      put_line (self, lines, i);
    }
  self->y = (self->pages->len == 1 ? MAX (self->y, TOP + stamp.height) : self->y) + 12;
  put_rule (self, fb_tone_get_colour (FB_TONE_PLAIN), 1.5);
  self->y += 2;
}

static void
put_feet (Flow *self, const FbDocument *document)
{
  for (guint i = 0; i < self->pages->len; i++)
    {
      g_autofree char *number = g_strdup_printf (_ ("Page %u of %u"), i + 1, self->pages->len);
      FbImprint foot[] = {
        { { LEFT, BOTTOM + 18, WIDTH, 0.6 }, RULE },
        style (document->name, FB_TONE_FAINT, 10, (FbRect){ LEFT, BOTTOM + 22, WIDTH - 120, LINE },
               FB_ALIGN_LEFT),
        style (g_string_chunk_insert (self->text, number), FB_TONE_FAINT, 10,
               (FbRect){ LEFT + WIDTH - 110, BOTTOM + 22, 110, LINE }, FB_ALIGN_RIGHT),
      };

      g_array_append_vals (g_ptr_array_index (self->pages, i), foot, G_N_ELEMENTS (foot));
    }
}

GPtrArray *
fb_document_lay_out (const FbDocument *document, GStringChunk *text)
{
  PangoContext *context = fb_document_get_context ();
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  Flow flow = { g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref), text, layout };

  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  begin_page (&flow);
  put_title (&flow, document);
  for (guint i = 0; i < document->parts->len; i++)
    {
      const FbPart *part = g_ptr_array_index (document->parts, i);

      if (part->kind == FB_PART_HEADING)
        flow.heading = part;
      else if (part->kind == FB_PART_TABLE)
        for (guint first = 0; first < part->cells->len; first += part->n_columns)
          put_row (&flow, part, first);
      else if (part->kind == FB_PART_FIGURE)
        put_figure (&flow, part);
      else if (part->kind == FB_PART_BLANKS)
        put_blanks (&flow, part);
      else
        put_words (&flow, part, 0);
      flow.table = NULL;
      flow.y += part->kind != FB_PART_HEADING ? 10 : 0;
    }
  put_feet (&flow, document);
  return flow.pages;
}
