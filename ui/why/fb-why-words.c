#include "ui/why/fb-why-words.h"

#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

char *
fb_why_tell_time (gint64 time_us)
{
  return fb_format_clock (time_us, time_us % 100000 == 0 ? 1 : time_us % 10000 == 0 ? 2 : 3);
}

static char *
format_value (const FbWhyLink *link, double value)
{
  return fb_format_reading ((FbReading){ value, isnan (value) ? FB_QUALITY_UNKNOWN : FB_QUALITY_GOOD },
                            link->type, *link->unit != '\0' ? link->unit : NULL);
}

static char *
tell_signal (const FbWhyLink *link)
{
  g_autofree char *before = format_value (link, link->before), *after = format_value (link, link->after);

  if (link->kind == FB_WHY_ALARM)
    return g_markup_printf_escaped (_ ("the alarm <b>%s</b> came"), link->tag);
  if (link->kind == FB_WHY_STEADY)
    return g_markup_printf_escaped (_ ("<b>%s</b> had stayed %s"), link->tag, after);
  if (link->kind == FB_WHY_PROCESS)
    return g_markup_printf_escaped (link->after < link->before   ? _ ("<b>%s</b> fell to %s")
                                    : link->after > link->before ? _ ("<b>%s</b> rose to %s")
                                                                 : _ ("<b>%s</b> was %s"),
                                    link->tag, after);
  if (link->type == FB_BOOL || isnan (link->before))
    return g_markup_printf_escaped (_ ("<b>%s</b> became %s"), link->tag, after);
  return g_markup_printf_escaped (_ ("<b>%s</b> went from %s to %s"), link->tag, before, after);
}

char *
fb_why_tell (const FbWhyLink *link)
{
  g_autofree char *value = format_value (link, link->after);
  gboolean is_override = g_str_has_prefix (link->text, "override ");

  switch (link->kind)
    {
    case FB_WHY_ACTION:
      return g_str_has_prefix (link->text, "press ")
                 ? g_markup_printf_escaped (_ ("<b>%s</b> was pressed"), link->tag)
                 : g_markup_printf_escaped (_ ("<b>%s</b> was set to %s"), link->tag, value);
    case FB_WHY_UPSET:
      return is_override ? g_markup_printf_escaped (_ ("<b>%s</b> was overridden with %s"), link->tag, value)
                         : g_markup_printf_escaped (_ ("<b>%s</b> had a malfunction"), link->tag);
    case FB_WHY_UPSET_END:
      return g_markup_printf_escaped (is_override ? _ ("the override of <b>%s</b> was released")
                                                  : _ ("the malfunction of <b>%s</b> ended"),
                                      link->tag);
    case FB_WHY_EDIT:
      return g_markup_printf_escaped (_ ("<b>%s</b> was edited"), link->tag);
    case FB_WHY_ITSELF:
      return g_strdup (_ ("the block did so by its own time or state: no input led to it"));
    case FB_WHY_UNKNOWN:
      return g_strdup (_ ("No cause was found: the block does not do this when it is run again alone."));
    case FB_WHY_START:
      return g_strdup (_ ("that was its first value in the run"));
    case FB_WHY_MORE:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more input changed at the same moment",
                                           "%u more inputs changed at the same moment", (guint) link->after),
                              (guint) link->after);
    case FB_WHY_CUT:
      return g_strdup (_ ("The search ends here. To go on, go to this moment and ask again."));
    default:
      return tell_signal (link);
    }
}

char *
fb_why_tell_reason (const FbWhyLink *link, gboolean is_first)
{
  g_autofree char *fact = fb_why_tell (link);

  if (link->kind == FB_WHY_CUT || link->kind == FB_WHY_UNKNOWN)
    return g_steal_pointer (&fact);
  return g_strdup_printf (link->is_condition ? _ ("given that %s")
                          : is_first         ? _ ("because %s")
                                             : _ ("and %s"),
                          fact);
}

static void
append_part (GString *text, char *part)
{
  if (*part != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", part);
  g_free (part);
}

char *
fb_why_tell_details (const FbWhyLink *link, gboolean is_candidate)
{
  g_autofree char *truth = format_value (link, link->before);
  GString *text = g_string_new (link->kind == FB_WHY_REPEAT ? _ ("See above") : link->text);

  if (*link->label != '\0' && link->kind != FB_WHY_REPEAT)
    append_part (text, fb_why_link_is_signal (link) ? g_strdup_printf (_ ("at the port %s"), link->label)
                                                    : g_strdup_printf (_ ("part of %s"), link->label));
  if (link->kind == FB_WHY_UPSET && !isnan (link->before))
    append_part (text, g_strdup_printf (_ ("the true value was %s"), truth));
  if (is_candidate && link->depth > 0)
    append_part (
        text, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u block away", "%u blocks away", link->depth),
                               link->depth));
  return g_string_free (text, FALSE);
}
