/* GTK 4.8 breaks a tooltip in Chinese into narrow lines, down to one character each. */
#pragma once

/* From now on, short lines of a tooltip are not wrapped, and long ones stay wide. */
void fb_keep_tooltips_whole (void);
