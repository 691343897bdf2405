#include "gui/pages/comparison/diff_view.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/models/line_diff.h"

#include <QSyntaxHighlighter>

#include <set>

namespace thresher::gui {
namespace {

class DiffHighlighter : public QSyntaxHighlighter {
public:
    explicit DiffHighlighter(QTextDocument* document) : QSyntaxHighlighter(document) {
        onThemeChange(this, [this] { rehighlight(); });
    }

protected:
    void highlightBlock(const QString& line) override {
        QTextCharFormat format;
        if (line.startsWith('+') || line.startsWith('-')) {
            const QColor ink = line.startsWith('+') ? theme().good : theme().bad;
            format.setForeground(ink);
            format.setBackground(blend(theme().surface, ink, 0.12));
        } else if (!line.startsWith(' ')) {
            format.setForeground(theme().accent);
            format.setFontWeight(QFont::Bold);
        }
        setFormat(0, static_cast<int>(line.size()), format);
    }
};

QStringList linesOf(const DiffView::Files& files, const std::string& path) {
    const auto file = files.find(path);
    return file == files.end() ? QStringList() : textOf(file->second).remove('\r').split('\n');
}

} // namespace

DiffView::DiffView(const QString& name) {
    setUpTextView(*this, name);
    setLineWrapMode(NoWrap);
    new DiffHighlighter(document());
}

QString DiffView::differences(const Files& before, const Files& after) {
    constexpr std::size_t largestText = std::size_t{1} << 20U;
    constexpr qsizetype mostLines = 3000;
    std::set<std::string> paths;
    std::set<std::string> opaque;
    for (const auto& [own, other] : {std::pair{&before, &after}, {&after, &before}}) {
        for (const auto& [path, contents] : *own) {
            if (!other->contains(path) || other->at(path) != contents) {
                (contents.size() > largestText || contents.find('\0') != std::string::npos ? opaque : paths)
                    .insert(path);
            }
        }
    }
    QStringList lines;
    for (const std::string& path : opaque) {
        lines << "▸ " + tr("%1 differs, and is too large or not text.").arg(textOf(path));
        paths.erase(path);
    }
    for (const std::string& path : paths) {
        lines << "▸ " + textOf(path);
        for (const DiffLine& line : diffLines(linesOf(before, path), linesOf(after, path))) {
            lines << std::array{"  ", "- ", "+ ", "  ⋯"}.at(static_cast<std::size_t>(line.kind)) + line.text.left(500);
        }
    }
    return lines.size() > mostLines ? lines.first(mostLines).join('\n') + "\n" +
                                          tr("… and %1 more lines.").arg(valueText(lines.size() - mostLines))
                                    : lines.join('\n');
}

} // namespace thresher::gui
