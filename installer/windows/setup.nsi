; The installer for one user, which needs no administrator. package.sh defines VERSION, FILES, REMOVALS, ICON and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include MUI2.nsh
!include WinVer.nsh

!define CLASSES "Software\Classes"
!define FILE_TYPE "QuadLab.EncryptedFile"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\QuadLab"

Name "QUAD Lab"
BrandingText "QUAD Lab ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\QUAD Lab"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LICENSEPAGE_TEXT_TOP "QUAD is a research cipher, and this program is unaudited."
!define MUI_LICENSEPAGE_TEXT_BOTTOM "QUAD Lab is free software. The licences of its libraries are installed beside it."
!define MUI_LICENSEPAGE_BUTTON "&Next >"
!define MUI_FINISHPAGE_RUN "$INSTDIR\quadlab.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "QUAD Lab will be removed. Your runs, settings, keys and files are kept."
!insertmacro MUI_PAGE_LICENSE "${FILES}/LICENSE.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro TellExplorerOfFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

; Windows neither replaces nor deletes a program that is running, and does not open it for writing.
; The file stays locked for a moment after the program's end, so the question comes only after three seconds.
!macro AwaitEndOf PROGRAM
    StrCpy $1 0
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        IntOp $1 $1 + 1
        ${If} $1 <= 30
            Sleep 100
        ${ElseIfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${PROGRAM} is running. Close it first." /SD IDCANCEL IDRETRY`
            Abort "Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 18362
        MessageBox MB_ICONSTOP "QUAD Lab needs Windows 10, version 1903, or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro AwaitEndOf quadlab.exe
    !insertmacro AwaitEndOf quadlab-cli.exe
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS" ; The shortcut starts there.
    CreateShortcut "$SMPROGRAMS\QUAD Lab.lnk" "$INSTDIR\quadlab.exe"

    WriteRegStr HKCU "${CLASSES}\.quad" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "File encrypted with QUAD Lab"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" '"$INSTDIR\quadlab.exe",0'
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\quadlab.exe" "%1"'
    !insertmacro TellExplorerOfFileTypes

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "QUAD Lab"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\quadlab.exe"
    WriteRegStr HKCU "${UNINSTALL}" Publisher "The QUAD Lab contributors"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro AwaitEndOf quadlab.exe
    !insertmacro AwaitEndOf quadlab-cli.exe
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\QUAD Lab.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.quad" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${CLASSES}\.quad" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\.quad"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro TellExplorerOfFileTypes
SectionEnd
