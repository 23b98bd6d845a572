#include "ui/shared/manual_search.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>

namespace quadlab::ui {
namespace {

/// Each excerpt is its whole section.
std::vector<ManualHit> read_sections() {
    std::vector<ManualHit> sections;
    const QDir folder(":/manual/docs");
    for (const QString& name : folder.entryList({"*.md"})) {
        QFile file(folder.filePath(name));
        if (!file.open(QFile::ReadOnly)) continue;
        QTextDocument page;
        page.setMarkdown(QString::fromUtf8(file.readAll()));
        const QString title = page.begin().text();
        for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
            if (block == page.begin() || block.blockFormat().headingLevel() != 0) {
                sections.push_back({name + '#' + anchor_of(block.text()),
                                    block == page.begin() ? title : title + ": " + block.text()});
            } else {
                sections.back().excerpt += block.text() + ' ';
            }
        }
    }
    return sections;
}

}  // namespace

QString anchor_of(const QString& heading) {
    return heading.trimmed()
        .toLower()
        .remove(QRegularExpression("[^\\w -]", QRegularExpression::UseUnicodePropertiesOption))
        .replace(' ', '-');
}

std::vector<ManualHit> find_in_manual(const QString& words) {
    constexpr qsizetype lead = 40;
    static const std::vector<ManualHit> sections = read_sections();
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    const auto found_in = [&](const QString& text) {
        return std::ranges::count_if(wanted,
                                     [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<ManualHit> hits;
    for (const ManualHit& section : sections) {
        if (wanted.isEmpty() || found_in(section.title + ' ' + section.excerpt) != wanted.size()) continue;
        const qsizetype before = section.excerpt.indexOf(wanted.front(), 0, Qt::CaseInsensitive) - lead;
        const qsizetype start = before <= 0 ? 0 : section.excerpt.lastIndexOf(' ', before) + 1;
        hits.push_back({section.place, section.title,
                        (start == 0 ? "" : "…") + section.excerpt.mid(start, 5 * lead).simplified()});
    }
    std::ranges::stable_sort(hits, std::greater(), [&](const ManualHit& hit) { return found_in(hit.title); });
    return hits;
}

}  // namespace quadlab::ui
