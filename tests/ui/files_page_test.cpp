#include "tests/ui/files_page_test.hpp"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Files, ADroppedFileIsEncryptedAndComesBack) {
    drop(folder.write("r\xE9sum\xE9 #1.txt", pattern(50'000)));
    EXPECT_EQ(get<QPushButton>("Start").text(), "Encrypt 1 file");
    type("Passphrase", "my plum kettle words");
    type("Passphrase again", "my plum kettle word");
    click("Start");
    EXPECT_THAT(text("Secret error"), HasSubstr("differ"));
    type("Passphrase again", "my plum kettle words");
    start_and_wait();

    restart();
    EXPECT_THAT(read_file(home / "quadlab/quadlab.conf"), testing::Not(HasSubstr("my secret")));
    drop(folder / "r\xE9sum\xE9 #1.txt.quad");
    EXPECT_EQ(find<QLineEdit>("Passphrase again"), nullptr);
    type("Passphrase", "another");
    start_and_wait();
    EXPECT_THAT(statuses(), ElementsAre("✗ Wrong passphrase."));
    EXPECT_EQ(folder.names().size(), 2U);
    EXPECT_EQ(window->focusWidget(), find<QLineEdit>("Passphrase"));
    EXPECT_TRUE(get<QLineEdit>("Passphrase").hasSelectedText());

    type("Passphrase", "my plum kettle words");
    start_and_wait();
    EXPECT_THAT(statuses(), ElementsAre(HasSubstr("✓ Saved as")));
    EXPECT_TRUE(read_file(folder / "r\xE9sum\xE9 #1 (2).txt") == pattern(50'000));
    EXPECT_EQ(folder.names().size(), 3U);
}

TEST_F(Files, ReadsTheClisFilesAndWritesFilesForIt) {
    const Shell shell;
    shell.output(
        R"(printf 'cafe\xcc\x81 noir kettle orbit\r\n' >pass; echo from the CLI | "$Q" encrypt - --passphrase-file pass -o a.quad)");
    drop(shell.folder / "a.quad");
    drop(shell.folder.write("b", "from the window"));
    for (const char* field : {"Passphrase", "Passphrase again"})
        get<QLineEdit>(field).insert("caf\u00e9 noir kettle orbit");
    start_and_wait();
    EXPECT_EQ(read_file(shell.folder / "a"), "from the CLI\n");
    EXPECT_EQ(shell.output(R"("$Q" decrypt b.quad --passphrase-file pass -o -)"), "from the window");

    get<QLineEdit>("Passphrase").undo();
    EXPECT_EQ(get<QLineEdit>("Passphrase").text(), "");
}

TEST_F(Files, NoSecretReachesTheSettingsOrTheDatabase) {
    drop(folder.write("a", "text"));
    click("Generate");
    const QString passphrase = get<QLineEdit>("Passphrase").text();
    start_and_wait();
    EXPECT_EQ(get<QLineEdit>("Passphrase").text(), passphrase) << "a generated passphrase stays, to be written down";
    EXPECT_EQ(find<QPushButton>("Generate"), nullptr);
    click("Copy");
    EXPECT_EQ(QGuiApplication::clipboard()->text(), passphrase);
    EXPECT_FALSE(window->close()) << "the window holds the only record of the passphrase";
    QTest::keyClick(&get<QPushButton>("Quit anyway"), Qt::Key_Escape);
    click("Clear");
    click("Clear anyway");
    EXPECT_EQ(get<QLineEdit>("Passphrase").text(), "");
    click("History");
    restart();
    std::size_t searched = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path())) {
        if (!entry.is_regular_file()) continue;
        EXPECT_THAT(read_file(entry), testing::Not(HasSubstr(passphrase.toStdString()))) << entry;
        ++searched;
    }
    EXPECT_GE(searched, 1U);
}

TEST_F(Files, OneFailureDoesNotStopTheRest) {
    for (const char* name : {"bad-flipped-bit.quad", "bad-version-2.quad", "weak.quad"}) drop(copy_vector(name));
    drop(folder / "gone");
    EXPECT_NE(find<QLineEdit>("Key file"), nullptr);
    use_example_key();
    start_and_wait();
    EXPECT_THAT(statuses(), ElementsAre(HasSubstr("near its start"), HasSubstr("newer"),
                                        testing::StartsWith("✓ Saved as weak in " + folder.path().string() +
                                                            "\n⚠ QUAD(2⁸,20,20) is weak"),
                                        HasSubstr("No such file")));
    EXPECT_EQ(read_file(folder / "weak"), pattern(100));
    EXPECT_EQ(folder.names().size(), 4U);
}

TEST_F(Files, ALaterFileKeepsTheKindOfSecretAndClearForgetsIt) {
    drop(folder.write("a", "text"));
    drop(copy_vector("weak.quad"));
    type("Passphrase", "words");
    click("Clear");
    EXPECT_EQ(get<QLineEdit>("Passphrase").text(), "");
}

TEST_F(Files, AFolderGoesToTheChosenFolderAndIsCheckedBeforeTheTrashIsOffered) {
    for (const char* name : {"photos", "stick"}) std::filesystem::create_directory(folder / name);
    folder.write("photos/a", pattern(50'000));
    drop(folder / "photos");
    drop(copy_vector("example.key"));
    EXPECT_EQ(get<QPushButton>("Start").text(), "Encrypt 1 folder");
    click("In a folder");
    type("Folder for results", QString::fromStdString(folder / "stick"));
    EXPECT_EQ(find<QPushButton>("Move originals to the trash"), nullptr);
    start_and_wait();
    EXPECT_TRUE(std::filesystem::exists(folder / "stick/photos.quad"));
    EXPECT_THAT(statuses(), ElementsAre(HasSubstr("It was checked, and read back")));
    EXPECT_NE(find<QPushButton>("Move originals to the trash"), nullptr);

    click("Verify");
    EXPECT_TRUE(comes_to_say("Summary", "1 result matches its original"));
    EXPECT_TRUE(eventually([&] { return find<QPushButton>("Move originals to the trash") != nullptr; }));
    restart();
    click("Files");
    EXPECT_EQ(get<QLineEdit>("Folder for results").text().toStdString(), folder / "stick");
}

TEST_F(Files, ACheckedOriginalGoesToTheTrashUnlessItHasChangedSince) {
    qputenv("XDG_DATA_HOME", QByteArray::fromStdString(home / "not/yet/there"));
    for (const char* name : {"a", "b"}) drop(folder.write(name, "text"));
    use_example_key();
    start_and_wait();
    folder.write("b", "new text");
    click("Move originals to the trash");
    click("Move to the trash");
    EXPECT_TRUE(eventually([&] { return statuses().at(1).find("has changed") != std::string::npos; }));
    EXPECT_THAT(folder.names(), ElementsAre("a.quad", "b", "b.quad"));
    EXPECT_EQ(read_file(home / "not/yet/there/Trash/files/a"), "text");
}

TEST_F(Files, ASavedPassphraseAndANewKeyOpenTheirFilesInTheCli) {
    const Shell shell;
    drop(shell.folder.write("a", "first"));
    click("Generate");
    answer_dialog("Save…", shell.folder / "words");
    start_and_wait();
    click("Clear");
    drop(shell.folder.write("b", "second"));
    click("Use a key file");
    answer_dialog("New key…", shell.folder / "key");
    answer_dialog("New key…", shell.folder / "key");
    EXPECT_THAT(text("Secret error"), testing::HasSubstr("never replaces a file"));
    answer_dialog("Choose key…", shell.folder / "key");
    EXPECT_EQ(text("Secret error"), "");
    start_and_wait();
    EXPECT_EQ(
        shell.output(R"("$Q" decrypt a.quad --passphrase-file words -o -; "$Q" decrypt b.quad --key-file key -o -)"),
        "firstsecond");

    click("Clear");
    drop(shell.folder / "a.quad");
    EXPECT_EQ(find<QLineEdit>("Key file"), nullptr) << "a passphrase would be typed into it, and be seen";
    answer_dialog("Load…", shell.folder / "words");
    click("Verify");
    EXPECT_TRUE(comes_to_say("Summary", "Verified 1 file"));
}

TEST_F(Files, AsksBeforeDecryptingOntoARemovableDrive) {
    drop(copy_vector("weak.quad"));
    window->findChild<ui::FileController*>()->is_removable = [](const std::filesystem::path&) { return true; };
    use_example_key();
    click("Start");
    EXPECT_NE(find<QPushButton>("Save in my home folder"), nullptr);
    EXPECT_THAT(folder.names(), ElementsAre("weak.quad"));
    click("Save on the drive");
    EXPECT_TRUE(comes_to_say("Summary", "Decrypted 1 file"));
}

TEST_F(Files, AGuessablePassphraseLowersTheSecurityFigure) {
    click("Files");
    click("Advanced");
    EXPECT_TRUE(comes_to_say("File security", "256 bits"));
    type("Passphrase", "Password123456789");
    EXPECT_THAT(text("Passphrase hint"), HasSubstr("Weak"));
    ASSERT_TRUE(comes_to_say("File security", "Weak. About "));
}

TEST_F(Files, CancelLeavesNothing) {
    start_an_endless_file();
    start_and_wait();
    EXPECT_THAT(statuses(), ElementsAre(HasSubstr("Cancelled")));
    EXPECT_THAT(folder.names(), ElementsAre("huge"));
}

TEST_F(Files, ClosingInTheMiddleOfAFileAsksFirst) {
    start_an_endless_file();
    EXPECT_FALSE(window->close());
    QTest::keyClick(&get<QPushButton>("Quit anyway"), Qt::Key_Escape);
    EXPECT_EQ(get<QPushButton>("Start").text(), "Cancel");

    EXPECT_FALSE(window->close());
    get<QPushButton>("Quit anyway").click();
    EXPECT_FALSE(window->isVisible());
    window.reset();
    EXPECT_THAT(folder.names(), ElementsAre("huge"));
}

TEST_F(Files, WeakParametersNeedAConfirmationThatShowsTheirEstimate) {
    drop(folder.write("a", "text"));
    use_example_key();
    click("Advanced");
    choose("Parameters", "QUAD(2³², 32, 32), weak");
    click("Start");
    EXPECT_THAT(get<QMessageBox>({}).text().toStdString(), HasSubstr("82.9 bits"));
    QTest::keyClick(&get<QPushButton>("Encrypt anyway"), Qt::Key_Escape);
    EXPECT_EQ(get<QPushButton>("Start").text(), "Encrypt 1 file");

    click("Start");
    click("Encrypt anyway");
    ASSERT_TRUE(eventually([&] { return statuses().at(0).starts_with("✓"); }));
    EXPECT_EQ(statuses().at(0),
              "✓ Saved as a.quad\nIt was checked, and read back from its drive. It matches the original.\n⚠ "
              "QUAD(2³²,32,32) is weak: it has at most "
              "82.9 bits of security, not 128, so the file relies on ChaCha20-Poly1305.");
    EXPECT_EQ(read_file(folder / "a.quad").at(12), 32);
}

TEST_F(Files, EachSuiteShowsItsSecurityAndItsMeasuredRate) {
    click("Files");
    click("Advanced");
    EXPECT_EQ(get<QComboBox>("Parameters").currentText(), "QUAD(2⁴, 64, 64), default");
    EXPECT_TRUE(comes_to_say("Rate", "/s on this computer.\n1 GiB takes"));
    EXPECT_TRUE(comes_to_say("File security", "At most 256 bits"));
    EXPECT_EQ(text("QUAD(2^4,64,64) security"), "at most 128.0 bits");
    EXPECT_EQ(text("ChaCha20-Poly1305 security"), "at most 256 bits");

    const QAbstractItemModel& rows = *get<QComboBox>("Parameters").model();
    const auto cell = [&](int row, int number) { return rows.index(row, number).data().toString(); };
    EXPECT_TRUE(eventually([&] { return cell(1, 2).endsWith("B/s"); }));
    EXPECT_EQ(cell(1, 1), "≤ 200.0 bits");
}

TEST_F(Files, AFileToDecryptShowsItsOwnParametersUntilItIsGone) {
    drop(copy_vector("weak.quad"));
    click("Advanced");
    EXPECT_EQ(get<QComboBox>("Parameters").currentText(), "QUAD(2⁸, 20, 20), weak");
    EXPECT_TRUE(comes_to_say("File security", "Weak. At most"));
    drop(folder.write("a", "text"));
    EXPECT_EQ(get<QComboBox>("Parameters").currentIndex(), 0);
}

TEST_F(Files, AGeneratedPassphraseIsShownAndFillsBothFields) {
    click("Files");
    click("Generate");
    EXPECT_EQ(get<QLineEdit>("Passphrase").displayText().count('-'), 4);
    EXPECT_EQ(get<QLineEdit>("Passphrase").text(), get<QLineEdit>("Passphrase again").text());
}

}  // namespace
}  // namespace quadlab::test
