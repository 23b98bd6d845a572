// The engine's values in the window's words. All of it is plain text.
#pragma once

#include <QString>

#include <filesystem>

#include "engine/bench/run.hpp"

namespace quadlab::ui {

inline QString to_qt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }

std::filesystem::path to_path(const QString& name);

/// An engine message as a sentence.
QString sentence(std::string_view message);

/// Tooltips guess whether their text is markup. This one shows exactly `text`, wrapped.
QString plain_tooltip(const QString& text);

/// "GF(2³²)".
QString field_label(Field field);
/// "QUAD(2³², 64, 64)".
QString quad_label(const Parameters& parameters);
/// The method's title, or its id if this release does not know it.
QString method_label(const bench::Result& result);
/// "QUAD(2³², 64, 64), 512 streams, 2 threads".
QString case_label(const bench::Result& result);
/// Respells the fields in an engine text: "GF(2^32)" becomes "GF(2³²)".
QString with_superscripts(QString text);
/// An ISO 8601 time, in the user's zone.
QString time_label(const std::string& started);

}  // namespace quadlab::ui
