/** The fonts of Coroscope's own pages. Widgets load none. */

import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "virtual:common-fonts.css";
