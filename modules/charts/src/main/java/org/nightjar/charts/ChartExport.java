package org.nightjar.charts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.nightjar.charts.vector.PdfDocument;
import org.nightjar.charts.vector.SvgDocument;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.export.OutputFile;
import org.nightjar.engine.workspace.Workspace;

/** The timeline for others to see. Where there is nothing to draw, each way says so and throws. */
public final class ChartExport {
  /** What a chart can be written as. */
  public enum Kind {
    PNG,
    SVG,
    PDF,
    CSV;

    public static Kind of(Path file) {
      String name = file.toString().toLowerCase(Locale.ROOT);
      return Arrays.stream(values())
          .filter(kind -> name.endsWith("." + kind.ending()))
          .findAny()
          .orElseThrow(
              () ->
                  new UsageException(
                      "Give the chart a name that ends in .png, .svg, .pdf or .csv."));
    }

    public String ending() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A chart's size in points.
   *
   * @param height 0 for as much as the panels need
   * @param scale how many pixels of an image a point is across
   */
  public record Size(int width, int height, double scale) {
    /** Its text can still be read when it is shrunk to the column of a page. */
    public static final int USUAL_WIDTH = 800;

    public static final int NARROWEST = 400;
    public static final int LONGEST_SIDE = 14_400;

    private static final int LOWEST = 200;

    public Size {
      if (width < NARROWEST
          || (height != 0 && height < LOWEST)
          || Math.max(width, height) > LONGEST_SIDE
          || !(scale >= 0.25)) {
        throw new UsageException(
            "A chart must be from 400x200 to 14400x14400, at a scale of 0.25 or more.");
      }
    }
  }

  private static final double MOST_PIXELS = 200e6;

  private ChartExport() {}

  /** Writes the whole file or none, in the kind that its name ends in. */
  public static void write(
      Workspace workspace,
      ChartSettings settings,
      String title,
      Size size,
      Path file,
      Cancellation cancellation) {
    Kind kind = Kind.of(file);
    workspace.checkNotAnInput(file);
    Figure figure = new Figure(workspace, settings, title, size.width, size.height);
    OutputFile.write(
        file,
        cancellation,
        out -> {
          switch (kind) {
            case PNG -> writePng(image(figure, size.scale), out);
            case SVG -> out.write((svg(figure, "chart") + "\n").getBytes(UTF_8));
            case PDF -> PdfDocument.write(figure.size(), figure.description(), figure::draw, out);
            case CSV -> ChartNumbers.write(figure.panels(), settings.zone(), out);
          }
        });
  }

  public static BufferedImage image(
      Workspace workspace, ChartSettings settings, String title, Size size) {
    return image(new Figure(workspace, settings, title, size.width, size.height), size.scale);
  }

  /**
   * An {@code svg} element without a heading, to put in an HTML page.
   *
   * @param id letters and digits that no other chart of the page has
   */
  public static String inlineSvg(
      Workspace workspace, ChartSettings settings, int width, String id) {
    return svg(new Figure(workspace, settings, null, width, 0), id);
  }

  private static String svg(Figure figure, String id) {
    return SvgDocument.of(figure.size(), figure.description(), id, figure::draw);
  }

  private static BufferedImage image(Figure figure, double scale) {
    int width = figure.size().width;
    int height = figure.size().height;
    if (scale * width * scale * height > MOST_PIXELS) {
      throw new UsageException(
          "That is more than 200 megapixels; choose a smaller scale, or SVG or PDF, which have none.");
    }
    return Rasters.draw(width, height, scale, figure::draw);
  }

  private static void writePng(BufferedImage image, OutputStream out) throws IOException {
    // Left to itself, ImageIO goes through a temporary file.
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", stream);
    }
  }
}
