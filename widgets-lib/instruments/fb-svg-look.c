/* A style sheet cannot change text, and librsvg never forgets one. So a look is written into a copy of the
 * document, which is then loaded afresh. */
#include "widgets-lib/instruments/fb-svg-look.h"

static void
add_style (xmlNode *node, const char *property, const char *value)
{
  const char *old = fb_svg_node_get (node, "style");
  g_autofree char *style = g_strdup_printf ("%s;%s:%s !important", old ? old : "", property, value);

  fb_svg_node_set (node, "style", style);
}

static gboolean
has_fill (const xmlNode *node)
{
  if (fb_svg_node_is (node, "line"))
    return FALSE;

  for (; node->type == XML_ELEMENT_NODE; node = node->parent)
    {
      const char *style = fb_svg_node_get (node, "style");
      const char *fill = style ? strstr (style, "fill:") : NULL;

      fill = fill ? fill + strlen ("fill:") : fb_svg_node_get (node, "fill");
      if (fill)
        return !g_str_has_prefix (fill + strspn (fill, " "), "none");
    }
  return TRUE;
}

static void
set_colour (xmlNode *top, FbColour colour, gboolean is_text)
{
  char alpha[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *value =
      g_strdup_printf ("rgba(%u,%u,%u,%s)", colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff,
                       g_ascii_formatd (alpha, sizeof alpha, "%.3f", (colour & 0xff) / 255.0));

  /* Writing on a shape keeps its own colour, or it could not be read. */
  for (xmlNode *node = top; node; node = fb_svg_node_next (node, top))
    {
      gboolean writes = fb_svg_node_is (node, "text") || fb_svg_node_is (node, "tspan");

      if (writes == is_text && !fb_svg_node_is (node, "g"))
        add_style (node, has_fill (node) ? "fill" : "stroke", value);
    }
}

/* Drawing programs put the place and the font on a span, so the first one stays. */
static void
set_text (xmlNode *node, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) printable = g_string_new (NULL);
  xmlNode *span = xmlFirstElementChild (node);

  while (span && !fb_svg_node_is (span, "tspan") && !fb_svg_node_is (span, "textPath"))
    span = xmlNextElementSibling (span);
  if (span)
    xmlUnlinkNode (span);
  xmlNodeSetContent (node, NULL);
  if (span)
    {
      set_text (xmlAddChild (node, span), text);
      return;
    }

  /* XML has no way to write the others. */
  for (const char *p = valid; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      g_string_append_unichar (printable, c < ' ' || c == 0xfffe || c == 0xffff ? ' ' : c);
    }
  xmlAddChild (node, xmlNewDocText (node->doc, BAD_CAST printable->str));
}

static void
append_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, " %s", g_ascii_dtostr (digits, sizeof digits, number));
}

static void
turn (xmlNode *node, double angle, FbPoint pivot)
{
  const char *old = fb_svg_node_get (node, "transform");
  g_autoptr (GString) transform = g_string_new ("rotate(");

  append_number (transform, fmod (angle, 360));
  append_number (transform, pivot.x);
  append_number (transform, pivot.y);
  g_string_append_printf (transform, ")%s%s", old ? " " : "", old ? old : "");
  fb_svg_node_set (node, "transform", transform->str);
}

/* The clip is on a new group, so that the surface stays level however the element is turned. */
static void
cut_top (xmlNode *node, const char *id, double empty)
{
  g_autofree char *name = g_strdup_printf ("level.%s", id);
  g_autofree char *url = g_strdup_printf ("url(#%s)", name);
  char top[G_ASCII_DTOSTR_BUF_SIZE];
  xmlNode *group = xmlNewDocNode (node->doc, node->ns, BAD_CAST "g", NULL);
  xmlNode *clip = xmlNewChild (xmlDocGetRootElement (node->doc), NULL, BAD_CAST "clipPath", NULL);
  xmlNode *rect = xmlNewChild (clip, NULL, BAD_CAST "rect", NULL);

  fb_svg_node_set (clip, "id", name);
  fb_svg_node_set (clip, "clipPathUnits", "objectBoundingBox");
  fb_svg_node_set (rect, "x", "-1");
  fb_svg_node_set (rect, "y", g_ascii_dtostr (top, sizeof top, empty));
  fb_svg_node_set (rect, "width", "3");
  fb_svg_node_set (rect, "height", "2");

  fb_svg_node_set (group, "clip-path", url);
  xmlReplaceNode (node, group);
  xmlAddChild (group, node);
}

void
fb_svg_look_apply (const FbSvgLook *look, const FbSvgPart *part, xmlDoc *doc)
{
  xmlNode *node = fb_svg_node_find (doc, part->id);

  if (look->text && part->is_text)
    set_text (node, look->text);
  if (look->colour)
    set_colour (node, look->colour, part->is_text);
  if (look->angle != 0 && isfinite (look->angle))
    turn (node, look->angle, part->pivot);

  if (look->hidden || look->empty >= 1)
    add_style (node, "display", "none");
  else if (look->empty > 0)
    cut_top (node, part->id, look->empty);
}
