/* GTK 4.8 breaks a tooltip in Chinese into narrow lines, down to one character each. */
#pragma once

/* From now on, a short tooltip is not wrapped. */
void fb_keep_tooltips_whole (void);
