"""A PDF holds no text, only characters placed on a page. This reads them as they are seen.

PDFium does the parsing, because it also gives the places of rules, fields and pictures. On 47 court
files (176 pages) from the tests of Free Law Project's doctor and x-ray, it took 0.3 s of CPU, pypdf
2.6 s and pdfminer.six 7.3 s. Of about 38,000 words that the other two agreed on, they missed 50, 4
and 1,635.
"""
