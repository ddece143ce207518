// PowerShell's own commands and their aliases, in lower case.

/** These change nothing, whatever their own parameters are. */
export const READING_CMDLETS = `
  get-childitem gci dir ls get-content gc type cat get-item gi get-itemproperty gp get-acl get-filehash get-psdrive
  get-location gl pwd set-location sl cd chdir push-location pushd pop-location popd
  test-path resolve-path rvpa split-path join-path convert-path cvpa
  select-string sls select-xml select-object select where-object where ? sort-object sort group-object group
  measure-object measure compare-object compare diff get-unique gu get-member gm join-string
  format-table ft format-list fl format-wide fw format-hex fhx out-string out-null write-output write echo write-host
  convertfrom-json convertto-json convertfrom-csv convertto-csv import-csv ipcsv test-json
  get-command gcm get-alias gal get-date get-process gps ps get-service gsv start-sleep sleep`;

/** Outside Windows these are no aliases, and run the programs of the same name. */
export const ALSO_PROGRAMS = "ls cat sort diff ps sleep";

/** Given a word in place of a block, this calls the method of that name, such as a file's `Delete`. */
export const FOR_EACH = "foreach-object foreach %";

/** These change the file that they are given first. */
export const WRITING_CMDLETS = `
  set-content sc add-content ac clear-content clc out-file tee-object tee new-item ni export-csv epcsv
  rename-item rni ren rename`;

/** These change every file that they are given. */
export const MOVING_CMDLETS = "remove-item ri rm del erase rd rmdir move-item mi mv move";

/** These change the file that they are given last. */
export const COPYING_CMDLETS = "copy-item cpi cp copy xcopy expand-archive";
